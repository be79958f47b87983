import { existsSync, realpathSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import type { z } from 'zod';
import { InputError, messageOf } from '../errors.ts';
import { readText } from '../files/read-text.ts';
import { validate } from '../files/validate.ts';

const JSON_LIMIT_MIB = 64;

/** Null unless it is a plain file inside `folder`. Containers write there, and a link could name any file of this machine. */
export function fileWithin(folder: string, ...parts: string[]): string | null {
  const path = join(folder, ...parts);
  if (!existsSync(path) || !statSync(path).isFile()) return null;
  return realpathSync(path).startsWith(realpathSync(folder) + sep) ? path : null;
}

export function readHarborJson<Schema extends z.ZodType>(file: string, schema: Schema): z.output<Schema> {
  const text = readText(file, JSON_LIMIT_MIB);
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new InputError(`${file} is not JSON: ${messageOf(error)}. Copy it again as Harbor wrote it.`);
  }
  return validate(schema, value, () => file);
}
