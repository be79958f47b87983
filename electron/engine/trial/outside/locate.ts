import { existsSync, lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { execa } from 'execa';
import which from 'which';
import { resolveUserPath } from '../../paths.ts';

const HEAD_BYTES = 2048;
const SHIM = /^exec "?([^"\n]*\b(?:pyenv|nodenv|rbenv|asdf))"? exec /m;

export function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** The program that a shell in `base` would run, seen through a version manager's shim. Null if there is none. */
export async function locateProgram(name: string, base: string): Promise<string | null> {
  const beside = resolveUserPath(base, name);
  const path = (name.includes('/') ? null : await which(name, { nothrow: true })) ?? beside;
  if (!isFile(path)) return null;
  const manager = basename(dirname(path)) === 'shims' ? SHIM.exec(await headOf(path))?.[1] : undefined;
  if (!manager) return resolve(path);
  const env = { PYENV_ROOT: dirname(dirname(path)) };
  const { stdout } = await execa(manager, ['which', basename(path)], { cwd: base, env, reject: false });
  return isFile(stdout) ? stdout : null;
}

/** The interpreter and arguments that a script's first line names, without `env`. Empty for any other file. */
export async function shebangOf(path: string): Promise<string[]> {
  const words =
    /^\uFEFF?#!(.*)/
      .exec(await headOf(path))?.[1]
      ?.trim()
      .split(/\s+/) ?? [];
  return basename(words[0] ?? '') === 'env' ? words.slice(1).filter((word) => word !== '-S') : words;
}

/** A path, each place that its links lead through, and the file itself. */
export function linkChain(path: string): string[] {
  if (!lstatSync(path).isSymbolicLink()) return [...new Set([path, realpathSync(path)])];
  return [path, ...linkChain(resolve(realpathSync(dirname(path)), readlinkSync(path)))];
}

async function headOf(path: string): Promise<string> {
  const file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(HEAD_BYTES)).finally(() => file.close());
  return buffer.toString('utf8', 0, bytesRead);
}
