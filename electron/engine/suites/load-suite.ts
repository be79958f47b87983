import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { stringify } from 'yaml';
import { z } from 'zod';
import { parseKeepingLongIntegers } from '#shared/json';
import { type Suite, suiteFileSchema } from '#shared/suite';
import { agentCaseSchema } from '#shared/suite/agent';
import { codeCaseSchema } from '#shared/suite/code';
import { type Fixture, fixtureSchema } from '#shared/suite/common';
import { toolCallCaseSchema } from '#shared/suite/tool-call';
import { referenceOf, type SuiteReference } from '#shared/suite-reference';
import { InputError } from '../errors.ts';
import { readNdjson, readYaml } from '../files/documents.ts';
import { suggest } from '../files/suggest.ts';
import { type Locate, type Path, type Problem, refuse } from '../files/validate.ts';
import { resolveUserPath, shippedPath } from '../paths.ts';
import { pickFields } from '../trial/rows.ts';
import { readFormat, recogniseFormat } from './formats/read-format.ts';
import { withFolders } from './case-folders.ts';
import { structuralProblems, unknownFields } from './structure.ts';
import { keepWrittenDigits } from './written-digits.ts';

const SUITE_FILE = 'suite.yaml';

/** Names that select several built-in suites. */
export function batteries(): Map<string, string[]> {
  return new Map(
    Object.entries(readYaml(shippedPath('tasks', 'batteries.yaml'), z.record(z.string(), z.array(z.string()))).value),
  );
}

/** As `loadSuite`, but `reference` may also name a battery, or a folder that holds several of another tool's suites. */
export function loadSuites(reference: SuiteReference, base: string, place?: string): LoadedSuite[] {
  const members = typeof reference === 'string' ? (batteries().get(reference) ?? foreignSuitesAt(reference, base)) : [];
  return (members.length > 0 ? members : [reference]).map((each) => loadSuite(each, base, place));
}

export function foreignSuitesAt(reference: string, base: string): SuiteReference[] {
  const path = resolveUserPath(base, reference);
  const isOurs = builtInSuiteNames().includes(reference) || !existsSync(path) || existsSync(join(path, SUITE_FILE));
  return isOurs ? [] : recogniseFormat(path);
}

export interface LoadedSuite {
  suite: Suite;
  /** A built-in suite's name, the file's absolute path, or another tool's suite as `sourceOf` writes it. */
  source: string;
  locate: Locate;
}

/** With the files that it was read from. */
export interface SuiteOnDisk extends LoadedSuite {
  /** `foreign` is set for another tool's suite, which is never written to. */
  files: { suite: string; cases?: string; fixture?: string; foreign?: string[] };
}

/** The files and folders that hold a suite's keys, hidden tests and solutions. */
export function answerFilesOf(suite: Suite, files: SuiteOnDisk['files']): string[] {
  const folders = suite.kind === 'agent' ? suite.cases.flatMap((each) => [each.hidden_from, each.solution_from]) : [];
  return [files.suite, files.cases, ...folders].flatMap((path) =>
    path ? resolveUserPath(dirname(files.suite), path) : [],
  );
}

/** The file behind a `source`. Null if it has gone, or is not a suite file. */
export function suiteFileOf(source: string): string | null {
  if (builtInSuiteNames().includes(source)) return shippedPath('tasks', source, SUITE_FILE);
  const reference = referenceOf(source);
  if (typeof reference !== 'string') return existsSync(reference.path) ? reference.path : null;
  return isAbsolute(source) && statSync(source, { throwIfNoEntry: false })?.isFile() ? source : null;
}

let builtInNames: string[] | undefined;

/** In the order of their batteries, which puts the everyday ones first. */
export function builtInSuiteNames(): readonly string[] {
  const folder = shippedPath('tasks');
  return (builtInNames ??= [...new Set([...[...batteries().values()].flat(), ...readdirSync(folder)])].filter((name) =>
    existsSync(join(folder, name, SUITE_FILE)),
  ));
}

/** `reference` is a built-in suite's name, or a file or folder relative to `base`. `place` is where it was written. */
export function loadSuite(written: SuiteReference, base: string, place?: string): SuiteOnDisk {
  const reference = typeof written === 'string' ? (foreignSuitesAt(written, base)[0] ?? referenceOf(written)) : written;
  if (typeof reference !== 'string') return readFormat(reference, base, place);
  const builtIn = builtInSuiteNames();
  if (builtIn.includes(reference)) return readSuiteFile(shippedPath('tasks', reference, SUITE_FILE), reference);
  const path = resolveUserPath(base, reference);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) {
    const fix = /[./\\]/.test(reference) ? `There is no ${path}. Check the path.` : suggest(reference, builtIn);
    throw new InputError(`${place ? `${place}: ` : ''}"${reference}" is neither a built-in suite nor a file. ${fix}`);
  }
  const file = stats.isDirectory() ? join(path, SUITE_FILE) : path;
  return readSuiteFile(file, file);
}

/** `draft` is unsaved text, which is read in place of the suite file or its NDJSON. */
export function readSuiteFile(file: string, source: string, draft?: { file: string; text: string }): SuiteOnDisk {
  const files: SuiteOnDisk['files'] = { suite: file };
  const draftOf = (path: string): string | undefined =>
    path === draft?.file ? draft.text.replace(/^\uFEFF/, '') : undefined;
  const { value: written, locate: locateInSuite } = readYaml(file, suiteFileSchema, draftOf(file), keepWrittenDigits);
  const beside = (path: string): string => resolveUserPath(dirname(file), path);
  const fileAt = (key: string, path: string): string =>
    existsSync(beside(path))
      ? beside(path)
      : refuse([{ path: [key], message: `There is no file ${beside(path)}. Check the path.` }], locateInSuite);
  const problems: Problem[] = [];
  let locateCase: Locate | undefined;
  const casesOf = <Schema extends z.ZodType>(
    cases: string | z.output<Schema>[],
    schema: Schema,
  ): z.output<Schema>[] => {
    if (typeof cases !== 'string') return cases;
    files.cases = fileAt('cases', cases);
    const read = readNdjson(files.cases, schema, draftOf(files.cases), parseKeepingLongIntegers);
    locateCase = read.locate;
    return read.value;
  };
  const anchored = <Case extends { mounts: string[] }>(each: Case): Case => ({
    ...each,
    mounts: each.mounts.map(beside),
  });

  const resolve = (): Suite => {
    const { $schema: _editorHint, ...fields } = { ...written, domain: written.domain ?? written.name };
    if (fields.kind === 'code') return { ...fields, cases: casesOf(fields.cases, codeCaseSchema).map(anchored) };
    if (fields.kind === 'agent')
      return {
        ...fields,
        cases: casesOf(fields.cases, agentCaseSchema).map((each) => withFolders(anchored(each), beside)),
      };
    const { clock, ...rest } = fields;
    if (typeof rest.fixture === 'string') files.fixture = beside(rest.fixture);
    const fixture =
      typeof rest.fixture === 'string' ? readYaml(fileAt('fixture', rest.fixture), fixtureSchema).value : rest.fixture;
    const fill = (system: string | undefined, ...path: Path): string | undefined =>
      system &&
      fillPrompt(system, fixture, clock, (shown, table) => problems.push(...unknownFields(shown, table, path)));
    const cases = casesOf(rest.cases, toolCallCaseSchema).map((each, index) => ({
      ...each,
      system: fill(each.system, 'cases', index, 'system'),
    }));
    return { ...rest, system: fill(rest.system, 'system'), fixture, cases };
  };
  const suite = resolve();
  const locate: Locate = (path) =>
    path[0] === 'cases' && locateCase ? locateCase(path.slice(1)) : locateInSuite(path);
  const all = problems.concat(structuralProblems(suite, answerFilesOf(suite, files)));
  if (all.length > 0) refuse(all, locate);
  return { suite, source, locate, files };
}

/** Braces that name neither the clock nor a table are the author's own text. */
function fillPrompt(
  text: string,
  fixture: Fixture,
  clock: string | undefined,
  check: (fields: string[], table: Fixture[string]) => void,
): string {
  return text.replace(/\{\{ ?([\w-]+)(?::([\w ,-]+))? ?\}\}/g, (whole, name: string, fields: string | undefined) => {
    if (name === 'clock' && clock) {
      const day = new Date(clock.slice(0, 10)).toLocaleDateString('en-US', { weekday: 'long', timeZone: 'UTC' });
      return `${day} ${clock.replace('T', ' ')}`;
    }
    const table = Object.hasOwn(fixture, name) ? fixture[name] : undefined;
    if (!table) return whole;
    const shown = fields?.split(',').map((field) => field.trim());
    check(shown ?? [], table);
    const rows = table.map((row) => pickFields(row, shown));
    return stringify(rows, { aliasDuplicateObjects: false, lineWidth: 0 }).trimEnd();
  });
}
