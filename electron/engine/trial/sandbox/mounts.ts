import { constants, existsSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, relative, resolve, sep } from 'node:path';
import { InputError } from '../../errors.ts';
import type { Bind } from './backend.ts';

const RESERVED = ['/workspace', '/proc', '/dev', '/sys'];

/** The mounts with parents before their children. Refuses one that would undo the isolation. */
export function checkMounts(mounts: string[], standIns: Record<string, string> = {}): Bind[] {
  for (const mount of mounts) {
    const refuse = (reason: string): InputError => new InputError(`Cannot mount ${mount}: ${reason}.`);
    if (!isAbsolute(mount)) throw refuse('give its absolute path');
    if (!existsSync(mount)) throw refuse('it does not exist');
    const real = realpathSync(mount);
    const home = existsSync(homedir()) ? realpathSync(homedir()) : homedir();
    if (holds(real, home)) throw refuse('it holds your whole home folder. List only the folders needed');
    if (resolve(mount) === '/tmp' || RESERVED.some((folder) => holds(folder, real) || holds(folder, mount))) {
      throw refuse('the sandbox has its own folder there');
    }
    if (process.getuid?.() === 0 && !(statSync(standIns[mount] ?? real).mode & constants.S_IROTH)) {
      throw refuse('under root the sandbox runs as `nobody`, who cannot read it. Allow that with `chmod -R o+rX`');
    }
  }
  return [...new Set(mounts.map((mount) => resolve(mount)))]
    .toSorted()
    .map((path) => ({ path, from: standIns[path] ?? path }));
}

export function holds(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}
