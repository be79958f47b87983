import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { formatList } from '#shared/format';
import { isJsonObject, type JsonObject, jsonObjectSchema } from '#shared/json';
import type { FormatReference } from '#shared/suite-reference';
import { InputError } from '../../errors.ts';
import { readNdjson } from '../../files/documents.ts';
import { parseKeepingFloats, withPlainNumbers } from '../../scoring/python/values.ts';
import type { Converted } from './converted.ts';

const FILE_NAME = /^BFCL_v\d+_(\w+)\.jsonl?$/i;
const DATA_FOLDERS = ['berkeley-function-call-leaderboard/bfcl_eval/data', 'bfcl_eval/data'];
const ANSWERS = 'possible_answer';
const KEYED = ['simple', 'simple_python', 'multiple', 'parallel', 'parallel_multiple'];
const CATEGORIES = [
  ...KEYED,
  'irrelevance',
  ...['simple', 'multiple', 'parallel', 'parallel_multiple', 'irrelevance', 'relevance'].map((name) => `live_${name}`),
];

const TYPES = new Map([
  ...['string', 'integer', 'boolean', 'array', 'object', 'number'].map((type) => [type, type] as const),
  ['float', 'number'],
  ['dict', 'object'],
  ['tuple', 'array'],
]);

const messageSchema = z.object({ role: z.enum(['system', 'user', 'assistant']), content: z.string() });
const questionSchema = z.object({
  id: z.string(),
  question: z.array(z.array(messageSchema).min(1)).length(1, 'Only cases of one turn can be run.'),
  function: z.array(z.object({ name: z.string(), description: z.string().default(''), parameters: jsonObjectSchema })),
});
const answerSchema = z.object({
  id: z.string(),
  ground_truth: z.array(z.record(z.string(), z.record(z.string(), z.array(z.unknown())))),
});

export function recogniseBfcl(path: string): FormatReference[] {
  if (!statSync(path).isDirectory()) return FILE_NAME.test(basename(path)) ? [{ format: 'bfcl', path }] : [];
  const folder = DATA_FOLDERS.map((inner) => join(path, inner)).find((each) => existsSync(each)) ?? path;
  return readdirSync(folder)
    .sort()
    .filter((name) => CATEGORIES.includes(FILE_NAME.exec(name)?.[1] ?? ''))
    .map((name) => ({ format: 'bfcl', path: join(folder, name) }));
}

/** One category of the Berkeley Function Calling Leaderboard. */
export function readBfcl({ path }: { path: string }): Converted {
  if (basename(dirname(path)) === ANSWERS) {
    throw new InputError(`${path} holds answers. Name the file of that name in the folder above.`);
  }
  const named = FILE_NAME.exec(basename(path))?.[1]?.toLowerCase();
  if (named) refuseUnknown(named, path);
  const { value: rows, locate } = readNdjson(path, questionSchema);
  const category = named ?? rows[0]?.id.replace(/_[\d-]+$/, '') ?? 'simple';
  refuseUnknown(category, path);
  const answerFile = category.endsWith('relevance') ? null : join(dirname(path), ANSWERS, basename(path));
  const answers = answerFile === null ? null : readAnswers(answerFile);

  const cases = rows.map(({ id, question: [messages = []], function: functions }, index) => {
    const truth = answers?.get(id);
    if (answers && !truth)
      throw new InputError(`${locate([index])}: "${id}" has no row in ${answerFile}. Add it there.`);
    const last = messages.at(-1);
    const calls = (truth ?? [])
      .flatMap(Object.entries)
      .map(([name, allowed]) => ({ name: wireName(name), arguments: jsonObjectSchema.parse(allowed) }));
    return {
      id,
      history: messages.slice(0, -1),
      prompt: last?.content ?? '',
      tools: functions.map(({ name, description, parameters }) => ({
        name: wireName(name),
        description: `${description} The function is written in Python 3.`,
        parameters: jsonObjectSchema.parse(withPlainNumbers({ ...toJsonSchema(parameters), type: 'object' })),
      })),
      expect: category === 'live_relevance' ? { any_call: true } : { calls },
    };
  });
  const name = `bfcl-${category.replaceAll('_', '-')}`;
  return {
    suite: {
      name,
      domain: name,
      kind: 'tool-call',
      description: `BFCL's ${category} category, judged by BFCL's rules. It is one part of the leaderboard's overall figure.`,
      scoring: {
        requests: 'one',
        pairing: 'first-fit',
        arguments: 'python-types',
        malformed_calls: 'void-reply',
        text: 'ignored',
      },
      cases,
    },
    places: rows.map((_row, index) => locate([index])),
    files: answerFile === null ? [] : [answerFile],
  };
}

function refuseUnknown(category: string, path: string): void {
  if (CATEGORIES.includes(category)) return;
  throw new InputError(
    `${path}: BFCL's "${category}" category needs a checker that Bakeoff lacks. It runs ${formatList(CATEGORIES)}.`,
  );
}

function readAnswers(file: string): Map<string, z.infer<typeof answerSchema>['ground_truth']> {
  if (!existsSync(file))
    throw new InputError(`There is no ${file}. Copy BFCL's ${ANSWERS} folder next to the questions.`);
  const { value } = readNdjson(file, answerSchema, undefined, parseKeepingFloats);
  return new Map(value.map(({ id, ground_truth: truth }) => [id, truth]));
}

/** Servers refuse dots in a tool's name. */
function wireName(name: string): string {
  return name.replaceAll('.', '_');
}

/** BFCL's schemas use Python's names for types. */
function toJsonSchema(schema: JsonObject): JsonObject {
  const { type, description, properties, items } = schema;
  const convert = (inner: unknown): unknown => (isJsonObject(inner) ? toJsonSchema(inner) : inner);
  return {
    ...schema,
    type: TYPES.get(String(type)) ?? 'string',
    ...(type === 'float' && { format: 'float' }),
    ...(type === 'float' && typeof description === 'string' && { description: `${description} Give it as a float.` }),
    ...(isJsonObject(properties) && {
      properties: Object.fromEntries(Object.entries(properties).map(([name, inner]) => [name, convert(inner)])),
    }),
    ...(items !== undefined && { items: convert(items) }),
  };
}
