import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { parseDocument } from 'yaml';
import type { Suite } from '#shared/suite';
import { InputError } from '../errors.ts';
import { shippedPath } from '../paths.ts';

/** Writes a working suite at `path`, a YAML file or a folder, and returns the file. */
export function writeStarterSuite(path: string, kind: Suite['kind']): string {
  const isFile = /\.ya?ml$/i.test(path);
  const file = isFile ? path : join(path, 'suite.yaml');
  if (existsSync(file)) throw new InputError(`${file} already exists. Choose another name.`);
  const starter = parseDocument(readFileSync(shippedPath('fixtures', 'starters', `${kind}.yaml`), 'utf8'));
  starter.set('name', basename(path, isFile ? extname(path) : ''));
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, starter.toString({ lineWidth: 0 }), { flag: 'wx' });
  return file;
}
