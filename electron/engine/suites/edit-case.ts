import { stringify } from 'yaml';
import { z } from 'zod';
import { isJsonObject } from '#shared/json';
import { agentCaseSchema } from '#shared/suite/agent';
import type { DraftProblem } from '#shared/suite/browsing';
import { codeCaseSchema } from '#shared/suite/code';
import { toolCallCaseSchema } from '#shared/suite/tool-call';
import { InputError } from '../errors.ts';
import { parseYaml } from '../files/documents.ts';
import { checkSuite } from './check-suite.ts';
import type { LoadedSuite } from './load-suite.ts';
import { openSuite, type OpenSuite } from './open-suite.ts';
import { keepWrittenDigits } from './written-digits.ts';

const CASE_SCHEMAS = { 'tool-call': toolCallCaseSchema, code: codeCaseSchema, agent: agentCaseSchema };
/** What messages call the text in the editor. */
const DRAFT = 'line';

/** A case as a person has typed it. A new one has no `id`. */
export interface CaseDraft {
  source: string;
  id: string | null;
  text: string;
}

export function readCase(source: string, id: string): string {
  const open = openSuite(source);
  const index = open.indexOf(id);
  const { files, suite } = open.loaded;
  return files.foreign
    ? stringify(suite.cases[index], withoutEmptyFields, { lineWidth: 0 }).trimEnd()
    : open.caseFile.read(index);
}

function withoutEmptyFields(key: unknown, value: unknown): unknown {
  return key !== 'calls' && typeof key === 'string' && Array.isArray(value) && value.length === 0 ? undefined : value;
}

/** The suite with the draft as its only case. `firstLine` is where that case starts in the places that messages give. */
export function loadDraft(draft: CaseDraft): LoadedSuite & { firstLine: number | null } {
  const open = openSuite(draft.source);
  if (open.loaded.files.foreign && draft.id !== null) {
    const suite = { ...open.loaded.suite };
    suite.cases = suite.cases.slice(open.indexOf(draft.id), open.indexOf(draft.id) + 1);
    return { ...open.loaded, suite, firstLine: null };
  }
  const { caseFile } = open;
  const alone = caseFile.alone(writtenForm(open, draft.text), draft.id === null ? undefined : open.indexOf(draft.id));
  const firstLine = caseFile.keepsYaml ? alone.firstLine : null;
  try {
    const { suite, source, locate } = open.withText(alone.text);
    const last = suite.cases.length - 1;
    suite.cases.splice(0, last);
    return { suite, source, firstLine, locate: ([key = '', _index, ...rest]) => locate([key, last, ...rest]) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(relocate(error.message, caseFile.path, firstLine));
  }
}

/** Mistakes in a draft or, if it has none, what `tasks check` finds in it. */
export async function checkDraft(draft: CaseDraft): Promise<DraftProblem[]> {
  const open = openSuite(draft.source);
  try {
    const loaded = loadDraft(draft);
    const id = loaded.suite.cases[0]?.id;
    if (id !== draft.id && open.loaded.suite.cases.some((each) => each.id === id)) {
      throw new InputError(`id: "${id}" is used twice. Rename one.`);
    }
    const findings = await checkSuite(loaded);
    return findings.map(({ place, message }) =>
      problemOf(relocate(`${place}: ${message}`, open.caseFile.path, loaded.firstLine), false),
    );
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.message.split('\n').map((message) => problemOf(message, true));
  }
}

/** `original` is the text that the editor started from. Returns where the case now is, since a built-in suite is copied. */
export function saveCase(draft: CaseDraft, original: string | null): { source: string; id: string | undefined } {
  const open = openSuite(draft.source);
  const id = loadDraft(draft).suite.cases[0]?.id;
  const written = writtenForm(open, draft.text);
  if (draft.id === null) return { source: open.save(open.caseFile.add(written)).source, id };
  const index = open.indexOf(draft.id);
  if (open.caseFile.read(index) !== original) {
    throw new InputError(
      `"${draft.id}" has changed in ${open.caseFile.path} since you began, so nothing was saved. Copy your text, and revert to see the file's.`,
    );
  }
  return { source: open.save(open.caseFile.replace(index, written)).source, id };
}

export function removeCase(source: string, id: string): string {
  const open = openSuite(source);
  return open.save(open.caseFile.remove(open.indexOf(id))).source;
}

function writtenForm({ caseFile, loaded }: OpenSuite, typed: string): string {
  const text = typed
    .replaceAll('\r\n', '\n')
    .replace(/^\s*\n/, '')
    .trimEnd();
  if (caseFile.keepsYaml || loaded.suite.kind === 'harbor') return text;
  parseYaml(text, DRAFT, CASE_SCHEMAS[loaded.suite.kind]);
  return JSON.stringify(parseYaml(text, DRAFT, z.custom(isJsonObject), keepWrittenDigits).value);
}

/** Turns places in the file into lines of the draft. */
function relocate(message: string, file: string, firstLine: number | null): string {
  const lines = message.split('\n').map((line) => {
    const [, number, rest = ''] =
      (line.startsWith(file) && /^:(\d+): (?:cases\[\d+\](?:\.|: ))?(.*)/.exec(line.slice(file.length))) || [];
    if (number === undefined) return line;
    return firstLine === null ? rest : `${DRAFT}:${Math.max(1, Number(number) - firstLine + 1)}: ${rest}`;
  });
  return lines.join('\n');
}

function problemOf(text: string, isError: boolean): DraftProblem {
  const [, line, message = text] = /^line:(\d+): (.*)/s.exec(text) ?? [];
  return { line: line === undefined ? null : Number(line), message, isError };
}
