import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { caseSchema, type Fixture, fixtureSchema, type Suite, suiteFileSchema } from '#shared/suite';
import { InputError } from '../errors.ts';
import { readNdjson, readYaml } from '../files/documents.ts';
import { suggest } from '../files/suggest.ts';
import { type Locate, type Path, type Problem, refuse } from '../files/validate.ts';
import { resolveUserPath, shippedPath } from '../paths.ts';
import { pickFields } from '../trial/rows.ts';
import { structuralProblems, unknownFields } from './structure.ts';

const SUITE_FILE = 'suite.yaml';

export interface LoadedSuite {
  suite: Suite;
  /** A built-in suite's name, or the file's absolute path. */
  source: string;
  locate: Locate;
}

export function builtInSuiteNames(): string[] {
  const folder = shippedPath('tasks');
  return readdirSync(folder).filter((name) => existsSync(join(folder, name, SUITE_FILE)));
}

/** `reference` is a built-in suite's name, or a file or folder relative to `base`. `place` is where it was written. */
export function loadSuite(reference: string, base: string, place?: string): LoadedSuite {
  const builtIn = builtInSuiteNames();
  if (builtIn.includes(reference)) return readSuite(shippedPath('tasks', reference, SUITE_FILE), reference);
  const path = resolveUserPath(base, reference);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) {
    const fix = /[./\\]/.test(reference) ? `There is no ${path}. Check the path.` : suggest(reference, builtIn);
    throw new InputError(`${place ? `${place}: ` : ''}"${reference}" is neither a built-in suite nor a file. ${fix}`);
  }
  const file = stats.isDirectory() ? join(path, SUITE_FILE) : path;
  return readSuite(file, file);
}

function readSuite(file: string, source: string): LoadedSuite {
  const { value, locate: locateInSuite } = readYaml(file, suiteFileSchema);
  const { $schema: _editorHint, clock, ...written } = value;
  const beside = (key: string, name: string): string => {
    const path = resolveUserPath(dirname(file), name);
    if (existsSync(path)) return path;
    return refuse([{ path: [key], message: `There is no file ${path}. Check the path.` }], locateInSuite);
  };
  const fixture =
    typeof written.fixture === 'string'
      ? readYaml(beside('fixture', written.fixture), fixtureSchema).value
      : written.fixture;
  const cases =
    typeof written.cases === 'string'
      ? readNdjson(beside('cases', written.cases), caseSchema)
      : { value: written.cases, locate: undefined };
  const locate: Locate = (path) =>
    path[0] === 'cases' && cases.locate ? cases.locate(path.slice(1)) : locateInSuite(path);
  const problems: Problem[] = [];
  const fill = (system: string | undefined, ...path: Path): string | undefined =>
    system &&
    fillPrompt(system, fixture, clock, (fields, table) => problems.push(...unknownFields(fields, table, path)));
  const suite: Suite = {
    ...written,
    domain: written.domain ?? written.name,
    system: fill(written.system, 'system'),
    fixture,
    cases: cases.value.map((suiteCase, index) => ({
      ...suiteCase,
      system: fill(suiteCase.system, 'cases', index, 'system'),
    })),
  };
  const all = problems.concat(structuralProblems(suite));
  if (all.length > 0) refuse(all, locate);
  return { suite, source, locate };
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
