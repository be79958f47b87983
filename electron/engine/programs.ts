import { existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import which from 'which';
import type { ProgramName } from '#shared/settings';
import { writeAtomically } from './atomic-write.ts';
import { InputError } from './errors.ts';
import { dataFolder, resolveUserPath } from './paths.ts';
import { readSettings, settingsPath } from './settings.ts';

export function programsFolder(): string {
  return join(dataFolder(), 'programs');
}

/**
 * The path in settings, else what `bakeoff setup` installed, else PATH. A wrong path in settings throws,
 * since results from some other build would pass for results from the one that the user chose.
 */
export function findProgram(name: ProgramName): string | null {
  const chosen = readSettings().programs[name];
  if (!chosen) return installedProgram(name) ?? executable(name);
  const path = executable(resolveUserPath(dataFolder(), chosen));
  if (path) return path;
  throw new InputError(
    `${settingsPath()}: programs.${name} is ${chosen}, which is not a program. Correct that path or remove it.`,
  );
}

export function installedProgram(name: ProgramName): string | null {
  const pointer = pointerPath(name);
  return existsSync(pointer) ? executable(join(programsFolder(), readFileSync(pointer, 'utf8').trim())) : null;
}

/** An install takes effect by this one write, because a conda environment cannot be moved into place. */
export function markInstalled(name: ProgramName, path: string): void {
  writeAtomically(pointerPath(name), `${relative(programsFolder(), path)}\n`);
}

function pointerPath(name: ProgramName): string {
  return join(programsFolder(), `${name}.path`);
}

function executable(nameOrPath: string): string | null {
  return which.sync(nameOrPath, { nothrow: true });
}
