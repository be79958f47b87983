import { createHash } from 'node:crypto';
import { canonicalJson } from '#shared/json';

export function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

/** A short hash that is the same for equal values, whatever the order of their keys. */
export function fingerprint(value: unknown): string {
  return sha256(canonicalJson(value)).slice(0, 16);
}
