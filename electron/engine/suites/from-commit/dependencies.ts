import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import which from 'which';

export interface Dependencies {
  mounts: string[];
  path: string[];
  /** Workspace path → where it points. */
  links: Map<string, string>;
}

const SYSTEM = /^\/(usr|bin|sbin)\//;

/** What a repository's tests need from this machine: its installed packages and their runtime, and never its source. */
export function dependenciesOf(root: string, isTracked: (folder: string) => boolean): Dependencies {
  const found: Dependencies = { mounts: [], path: [], links: new Map() };
  const installed = (name: string): string | null =>
    existsSync(join(root, name)) && !isTracked(name) ? realpathSync(join(root, name)) : null;
  const addRuntime = (program: string | null): void => {
    const bin = program && existsSync(program) ? dirname(realpathSync(program)) : null;
    if (!bin || SYSTEM.test(`${bin}/`) || basename(bin) !== 'bin') return;
    found.mounts.push(dirname(bin));
    found.path.push(bin);
  };

  const packages = installed('node_modules');
  if (packages) {
    found.mounts.push(packages);
    found.path.push('/workspace/node_modules/.bin');
    // A link for each package leaves the folder itself writable, which build tools expect.
    const names = readdirSync(packages).filter((name) => name === '.bin' || !name.startsWith('.'));
    for (const name of names) found.links.set(`node_modules/${name}`, join(packages, name));
  }
  if (existsSync(join(root, 'package.json'))) addRuntime(which.sync('node', { nothrow: true }));

  for (const name of ['.venv', 'venv']) {
    const environment = installed(name);
    if (!environment || !existsSync(join(environment, 'pyvenv.cfg'))) continue;
    found.mounts.push(environment);
    found.path.unshift(join(environment, 'bin'));
    found.links.set(name, environment);
    addRuntime(join(environment, 'bin', 'python'));
  }
  return found;
}
