import { readFileSync, statSync } from 'node:fs';
import { InputError, messageOf } from '../errors.ts';

const MEBIBYTE = 1024 * 1024;

/** A user's text file. The decoder drops a byte-order mark. */
export function readText(path: string, limitMiB: number): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new InputError(`${path}: no such file. Check the path.`);
  if (stats.isDirectory()) throw new InputError(`${path} is a folder. Name a file.`);
  if (stats.size > limitMiB * MEBIBYTE) throw new InputError(`${path} is over the limit of ${limitMiB} MiB. Split it.`);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    const reason = error instanceof TypeError ? 'it is not UTF-8 text. Save it as UTF-8.' : messageOf(error);
    throw new InputError(`${path} cannot be read: ${reason}`);
  }
}
