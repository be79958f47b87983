import { realpathSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import type { Entry } from '#shared/bakeoff-file';
import type { Fault } from '#shared/causes';
import { isMachinePath } from '#shared/harness';
import { InputError, messageOf } from '../../errors.ts';
import { fingerprint } from '../../hash.ts';
import { resolveUserPath } from '../../paths.ts';
import { FixGuard, type PastFix } from '../agent/fix-guard.ts';
import { SANDBOX_PATH } from '../sandbox/commands.ts';
import { holds } from '../sandbox/mounts.ts';
import { Content, isPublic } from './content.ts';
import { InstallFolders, isSystem, mountProblem } from './install-folders.ts';
import { isFile, locateProgram, shebangOf } from './locate.ts';

const INTERPRETER = /^(python|pypy|node|bun|deno|ruby|perl|(ba|da|z)?sh)[\d.]*$/;
const BY_EXTENSION: Record<string, string> = { js: 'node', mjs: 'node', cjs: 'node', py: 'python3', sh: 'bash' };

/** A contestant's command, with all that a sandbox needs to run it. */
export interface OutsideAgent {
  /** As the user wrote it. */
  shown: string[];
  argv: string[];
  env: Record<string, string>;
  mounts: string[];
  standIns: Record<string, string>;
  /** Of its files. */
  digest: string;
}

/** `suites` are files that the agent must not see, nor may it see the code of `fixes`. */
export async function findAgent(
  entry: Pick<Entry, 'harness' | 'base'>,
  suites: readonly string[],
  fixes: readonly PastFix[] = [],
): Promise<OutsideAgent | Fault> {
  const {
    harness: { command = [], mounts = [], env },
    base,
  } = entry;
  try {
    const folders = new InstallFolders(base, suites, new FixGuard(fixes));
    const argv = await argumentsOf(command, base, folders);
    for (const mount of mounts) folders.own.add(resolveUserPath(base, mount));
    for (const path of [...folders.own, ...folders.runtime]) {
      const problem = folders.own.has(path) ? mountProblem(path, folders) : folders.fixes.problemWith(path);
      if (problem) throw new InputError(problem);
    }
    const own = outermost(folders.own).map((path) => new Content(path));
    const shown = outermost([...folders.own, ...folders.runtime]).filter((path) => !isSystem(path));
    const standIns: Record<string, string> = {};
    for (const path of shown) {
      const content = own.find((each) => each.path === path) ?? (isPublic(statSync(path)) ? null : new Content(path));
      const copy = await content?.standIn();
      if (copy) standIns[path] = copy;
    }
    // Last, so that the model's commands find the same programs as under any other harness.
    const PATH = [SANDBOX_PATH, dirname(argv[0] ?? '')].join(':');
    const digest = fingerprint((await Promise.all(own.map((content) => content.digest()))).sort());
    return { shown: command, argv, env: { PATH, ...folders.env, ...env }, mounts: shown, standIns, digest };
  } catch (error) {
    return { cause: 'agent-missing', message: messageOf(error) };
  }
}

/** The command with real paths, and a script behind its interpreter, which the sandbox's own PATH may not have. */
async function argumentsOf(
  [name = '', ...args]: readonly string[],
  base: string,
  folders: InstallFolders,
): Promise<string[]> {
  const locate = async (program: string, purpose = ''): Promise<string> => {
    const path = await locateProgram(program, base);
    if (path) return path;
    const where = program.includes('/')
      ? `There is no file ${resolveUserPath(base, program)}`
      : `${program} is not on PATH`;
    throw new InputError(`${where}${purpose}. Install it, or correct \`harness.command\`.`);
  };
  const program = await locate(name);
  const isInterpreter = INTERPRETER.test(basename(program));
  const scriptAt = isInterpreter ? args.findIndex((arg) => !arg.startsWith('-')) : -1;
  const rest = args.map((arg, index) => {
    const path = resolveUserPath(base, arg);
    if (!(index === scriptAt || isMachinePath(arg)) || holds('/workspace', path) || !isFile(path)) return arg;
    const file = realpathSync(path);
    if (index === scriptAt) folders.addProgram(file);
    else folders.own.add(file);
    return file;
  });
  if (isInterpreter) {
    folders.addInterpreter(program);
    return [program, ...rest];
  }
  const file = realpathSync(program);
  folders.addProgram(file);
  const [named = BY_EXTENSION[file.replace(/.*\./, '')], ...options] = await shebangOf(file);
  // A binary may act by the name that it was called with.
  if (!named) return [isSystem(program) ? program : file, ...rest];
  const interpreter = await locate(named, `, and ${basename(file)} needs it`);
  folders.addInterpreter(interpreter);
  return [interpreter, ...options, file, ...rest];
}

function outermost(paths: Iterable<string>): string[] {
  const all = [...new Set(paths)];
  return all.filter((path) => !all.some((other) => other !== path && holds(other, path)));
}
