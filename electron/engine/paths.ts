import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import envPaths from 'env-paths';

/** Where the database, settings and installed programs live. */
export function dataFolder(): string {
  return resolve(process.env.BAKEOFF_HOME || envPaths('bakeoff', { suffix: '' }).data);
}

/** A file that ships with Bakeoff. This module sits at different depths as source and when bundled. */
export function shippedPath(...parts: string[]): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, 'package.json')) && folder !== dirname(folder)) folder = dirname(folder);
  return join(folder, ...parts);
}

/** A path as a person writes it: relative to `base`, with `~` for the home folder. */
export function resolveUserPath(base: string, path: string): string {
  return resolve(
    base,
    path.replace(/^~(?=$|[\\/])/, () => homedir()),
  );
}
