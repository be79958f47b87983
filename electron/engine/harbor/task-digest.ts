import { createHash } from 'node:crypto';
import { existsSync, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatCount } from '#shared/format';
import type { HarborTask } from '#shared/suite/harbor';
import { InputError } from '../errors.ts';

const MOST_FILES = 20_000;
/** Data sets and model weights count by their size alone, so that a suite opens quickly. */
const LARGEST_READ = 1024 * 1024;
const LITTER = new Set(['.git', '__pycache__', '.DS_Store', '.pytest_cache']);

/** Changes when a task's instruction, image or tests do. */
export function taskDigest(folder: string): string {
  const hash = createHash('sha256');
  let files = 0;
  const addFolder = (inner: string): void => {
    for (const name of readdirSync(join(folder, inner)).sort()) {
      if (LITTER.has(name)) continue;
      if (++files > MOST_FILES)
        throw new InputError(`${folder} is over the limit of ${formatCount(MOST_FILES)} files. Archive its data.`);
      const relative = `${inner}/${name}`;
      const stats = lstatSync(join(folder, relative));
      if (stats.isDirectory()) addFolder(relative);
      else hash.update(`${relative}\0${stats.size}\0`);
      if (stats.isFile() && stats.size <= LARGEST_READ) hash.update(readFileSync(join(folder, relative)));
    }
  };
  addFolder('');
  return hash.digest('hex').slice(0, 16);
}

export function requireUnchanged({ folder, digest }: Pick<HarborTask, 'folder' | 'digest'>): void {
  if (existsSync(folder) && taskDigest(folder) === digest) return;
  throw new InputError(`${folder} has changed or gone since this bakeoff began. Put it back, or start a new bakeoff.`);
}
