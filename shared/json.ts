import { parse } from 'lossless-json';
import { z } from 'zod';
import { attempt } from './attempt.ts';

export type JsonObject = Record<string, unknown>;
export const jsonObjectSchema = z.record(z.string(), z.unknown());

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** A whole number that a double would round, as it would a 20-digit id. */
export function isLongInteger(digits: string): boolean {
  return /^-?\d+$/.test(digits) && !Number.isSafeInteger(Number(digits));
}

/** As `JSON.parse`, but such a number is kept as text. */
export function parseKeepingLongIntegers(text: string): unknown {
  const plain: unknown = JSON.parse(text);
  if (!/[:,[]\s*-?\d{16}/.test(text)) return plain;
  return parse(text, null, {
    parseNumber: (digits) => (isLongInteger(digits) ? digits : Number(digits)),
    onDuplicateKey: ({ newValue }) => newValue,
  });
}

/** Undefined where the text is not JSON. */
export function tryParseJson(text: string): unknown {
  return attempt((): unknown => JSON.parse(text));
}

/** JSON with sorted keys, so that equal values give equal text. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_key, inner: unknown) =>
    isJsonObject(inner) ? Object.fromEntries(Object.entries(inner).sort(([a], [b]) => (a < b ? -1 : 1))) : inner,
  );
}
