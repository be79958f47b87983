import { existsSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, extname } from 'node:path';
import { stringify } from 'yaml';
import type { Bakeoff } from '#shared/bakeoff';
import { type BakeoffFileInput, bakeoffFileSchema } from '#shared/bakeoff-file';
import { type Harness, isMachinePath } from '#shared/harness';
import { referenceOf, withPaths } from '#shared/suite-reference';
import { InputError, messageOf } from '../errors.ts';
import { readYaml } from '../files/documents.ts';
import { validate } from '../files/validate.ts';
import { resolveUserPath } from '../paths.ts';
import { builtInSuiteNames } from '../suites/load-suite.ts';
import { requireTrust } from '../trust.ts';

/** A bakeoff file's content, and the folder that its paths start from. */
export interface BakeoffForm {
  file: BakeoffFileInput;
  base: string;
}

export function openForm(path: string): BakeoffForm {
  const whole = resolveUserPath(homedir(), path);
  const { value } = readYaml(whole, bakeoffFileSchema);
  return { file: { ...value, name: value.name ?? basename(whole, extname(whole)) }, base: dirname(whole) };
}

/** The file that would give this bakeoff again. */
export function formOf(bakeoff: Bakeoff): BakeoffForm {
  requireTrust(bakeoff);
  const { name, settings, contestants, suites } = bakeoff;
  const entries = contestants.flatMap(({ entry }) => entry ?? []);
  return {
    file: {
      name,
      ...settings,
      context: undefined,
      limits: entries[0]?.limits,
      contestants: entries.map(({ limits: _limits, base: _base, ...contestant }) => contestant),
      suites: suites.map(({ source }) => referenceOf(source)),
    },
    base: entries[0]?.base ?? homedir(),
  };
}

/** Never overwrites, since the file there may have comments that a form cannot keep. */
export function saveForm({ file, base }: BakeoffForm, path: string): string {
  const whole = resolveUserPath(base, path);
  if (existsSync(whole)) throw new InputError(`${whole} already exists. Choose another name.`);
  const checked = validate(bakeoffFileSchema, file, () => 'The form');
  const anchored = (written: string): string => (dirname(whole) === base ? written : resolveUserPath(base, written));
  const anchoredHarness = (harness: Harness): Harness => ({
    ...harness,
    ...(harness.command && {
      command: harness.command.map((arg) =>
        isMachinePath(arg) && existsSync(resolveUserPath(base, arg)) ? anchored(arg) : arg,
      ),
    }),
    ...(harness.mounts && { mounts: harness.mounts.map(anchored) }),
  });
  const moved = {
    ...checked,
    // A profile with no settings is still a profile, and null survives the dropping of empty values below.
    profiles: Object.fromEntries(
      Object.entries(checked.profiles).map(([name, harness]) => [
        name,
        harness && Object.keys(harness).length > 0 ? anchoredHarness(harness) : null,
      ]),
    ),
    contestants: checked.contestants.map((contestant) => ({
      ...contestant,
      gguf: contestant.gguf && anchored(contestant.gguf),
      llama_swap: contestant.llama_swap && anchored(contestant.llama_swap),
      harness: anchoredHarness(contestant.harness),
      args: contestant.args.map((arg) =>
        /[./\\]/.test(arg) && existsSync(resolveUserPath(base, arg)) ? anchored(arg) : arg,
      ),
    })),
    suites: checked.suites.map((suite) => {
      if (typeof suite !== 'string') return withPaths(suite, anchored);
      return builtInSuiteNames().includes(suite) ? suite : anchored(suite);
    }),
  };
  const withoutEmpties = (_key: unknown, value: unknown): unknown =>
    typeof value === 'object' && value !== null && Object.keys(value).length === 0 ? undefined : value;
  try {
    writeFileSync(whole, stringify(moved, withoutEmpties), { flag: 'wx' });
  } catch (error) {
    throw new InputError(`Cannot write ${whole}: ${messageOf(error)}`);
  }
  return whole;
}
