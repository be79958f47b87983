import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { dataFolder, shippedPath } from '../../paths.ts';
import type { FixGuard } from '../agent/fix-guard.ts';
import { holds } from '../sandbox/mounts.ts';
import { linkChain } from './locate.ts';

const SYSTEM_FOLDERS = ['/usr', '/bin', '/sbin', '/lib', '/lib64', '/etc/alternatives'];
const MANIFESTS = ['package.json', 'pyproject.toml'];

const real = (path: string): string => (existsSync(path) ? realpathSync(path) : path);

/** Every sandbox has these already. */
export function isSystem(path: string): boolean {
  return SYSTEM_FOLDERS.some((folder) => holds(folder, path));
}

/** Works out what of this machine an agent needs to see, leaving out what it must not. */
export class InstallFolders {
  /** The agent itself, whose content is part of its identity. */
  readonly own = new Set<string>();
  /** Its interpreter and that one's libraries. */
  readonly runtime = new Set<string>();
  readonly env: Record<string, string> = {};
  private readonly secrets: string[];

  /** `suites` are the files and folders that hold the bakeoff's keys and hidden tests. */
  constructor(
    private readonly base: string,
    suites: readonly string[],
    readonly fixes: FixGuard,
  ) {
    this.secrets = [...suites, join(dataFolder(), 'bakeoff.db'), shippedPath('tasks'), homedir()].map(real);
  }

  /** What mounting `path` would give away, if anything. */
  exposedBy(path: string): string | undefined {
    return this.secrets.find((secret) => holds(real(path), secret)) ?? this.fixes.partOfClone(real(path));
  }

  /** A script or binary, by its real path, with the package, environment or folder that it belongs to. */
  addProgram(file: string): void {
    const folder = dirname(file);
    if (this.addEnvironment(file)) return;
    const installed = packageFolders(file).find((each) => !this.exposedBy(each));
    if (installed) return void this.own.add(installed);
    this.own.add(file);
    if (isSystem(file)) return;
    const project = [folder, dirname(folder), dirname(dirname(folder))].find((each) =>
      MANIFESTS.some((name) => existsSync(join(each, name))),
    );
    const whole = [project, basename(folder) === 'bin' ? undefined : folder].find(
      (each) => each && this.isOwnFolder(each),
    );
    if (whole) this.own.add(whole);
    const modules = join(project ?? folder, 'node_modules');
    if (/\.[cm]?[jt]s$/.test(file) && existsSync(modules) && !this.exposedBy(modules)) this.own.add(modules);
    const manifest = project && !whole ? join(project, 'package.json') : undefined;
    if (manifest && existsSync(manifest) && !this.exposedBy(manifest)) this.own.add(manifest);
    // What `pip install` put beside an interpreter, or under ~/.local.
    const libraries = basename(folder) === 'bin' && !whole ? pythonLibraries(dirname(folder)) : [];
    for (const library of libraries) this.own.add(library);
    if (libraries.length > 0) this.env.PYTHONUSERBASE = dirname(folder);
  }

  /** By the path that it is run with, since a virtual environment's Python is a link out of that environment. */
  addInterpreter(path: string): void {
    for (const hop of linkChain(path).filter((each) => !isSystem(each))) {
      const environment = environmentOf(hop);
      if (environment && !this.exposedBy(environment)) this.own.add(environment);
      else this.runtime.add(hop);
      const libraries = join(dirname(dirname(hop)), 'lib');
      if (!environment && basename(dirname(hop)) === 'bin' && existsSync(libraries) && !this.exposedBy(libraries))
        this.runtime.add(libraries);
    }
  }

  private addEnvironment(file: string): boolean {
    const environment = environmentOf(file);
    if (!environment || this.exposedBy(environment)) return false;
    this.own.add(environment);
    const python = join(environment, 'bin', 'python');
    if (existsSync(python)) this.addInterpreter(python);
    return true;
  }

  /** Not a place where unrelated things are kept: the bakeoff's folder, the temporary one or ~/Downloads. */
  private isOwnFolder(folder: string): boolean {
    const isCommon = [this.base, tmpdir(), '/tmp'].some((each) => holds(folder, real(each)));
    const isTopOfHome =
      dirname(folder) === real(homedir()) && !MANIFESTS.some((name) => existsSync(join(folder, name)));
    return !isCommon && !isTopOfHome && !this.exposedBy(folder);
  }
}

export function mountProblem(path: string, folders: InstallFolders): string | null {
  if (!existsSync(path)) return `There is no ${path}. Check the path.`;
  const ofFix = folders.fixes.problemWith(path);
  if (ofFix) return ofFix;
  const exposed = folders.exposedBy(path);
  return exposed ? `Mounting ${path} would show ${exposed} to the agent. List only what the agent needs.` : null;
}

function environmentOf(program: string): string | null {
  const folder = dirname(dirname(program));
  return existsSync(join(folder, 'pyvenv.cfg')) ? folder : null;
}

/** Widest first. A global package holds its own dependencies; a local one has them beside it. */
function packageFolders(file: string): string[] {
  const [, modules, name] = /^(.*?\/node_modules)\/((?:@[^/]+\/)?[^/]+)\//.exec(file) ?? [];
  if (!modules || !name) return [];
  return modules.endsWith('/lib/node_modules') ? [join(modules, name)] : [modules, join(modules, name)];
}

function pythonLibraries(prefix: string): string[] {
  const folder = join(prefix, 'lib');
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.map((name) => join(folder, name, 'site-packages')).filter((path) => existsSync(path));
}
