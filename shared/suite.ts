import { z } from 'zod';
import { jsonObjectSchema } from './json.ts';

const name = z.string().trim().min(1).max(200);
const names = z.union([name, z.array(name).min(1)]);
const scalar = z.union([z.string(), z.number(), z.boolean()]);
const label = z.union([name, z.number()]).transform(String).pipe(z.string());

const clockSchema = z
  .string()
  .transform((written) => written.replace(' ', 'T'))
  .pipe(z.iso.datetime({ local: true, error: 'Write the year first, as in 2026-03-24T09:30.' }));

const conditionSchema = z.strictObject({
  field: names.describe('The field, or several of which any may match.'),
  is: z.enum(['equal', 'containing', 'at-least', 'at-most']).default('equal'),
});

const rowQuerySchema = z.strictObject({
  from: name.describe('A table of the fixture.'),
  where: z
    .record(z.string(), z.union([name, conditionSchema]))
    .default({})
    .describe('For each argument that picks rows, the field it is compared with.'),
  only: z
    .record(z.string(), z.union([scalar, z.array(scalar)]))
    .default({})
    .describe('Field values that a row must have, whatever the arguments.'),
  sort: name.optional(),
  limit: z.int().positive().optional(),
  show: z.array(name).optional().describe('The fields a lookup returns. Default: all.'),
});

const effectSchema = z.union([
  z.literal('remove'),
  z.strictObject({ set: jsonObjectSchema.describe('New field values. "{name}" stands for the argument `name`.') }),
  z.strictObject({ add: jsonObjectSchema.describe('The new row. "{name}" stands for the argument `name`.'), to: name }),
]);

const toolSchema = z.strictObject({
  name,
  description: z.string().default(''),
  parameters: jsonObjectSchema.default({ type: 'object', properties: {} }).describe('A JSON Schema.'),
  lookup: z.boolean().default(false).describe('The tool only reads, so calling it is never a failure.'),
  rows: rowQuerySchema.optional().describe('The fixture rows that a call reads or acts on.'),
  effect: effectSchema.optional().describe('What a call does to the fixture.'),
  result: z.unknown().optional().describe('A fixed result.'),
  strict_arguments: z.boolean().default(false).describe('An argument that the key leaves out must change nothing.'),
});

export const keySchema = z.strictObject({
  calls: z
    .array(z.strictObject({ name, arguments: jsonObjectSchema.default({}) }))
    .max(50)
    .default([])
    .describe('The calls to make, in any order.'),
  answer: z
    .union([
      scalar,
      z.strictObject({ any_of: z.array(scalar).min(1) }),
      z.strictObject({
        contains: z.union([scalar, z.array(z.union([scalar, z.array(scalar).min(1)])).min(1)]),
        excludes: z.array(scalar).optional(),
      }),
    ])
    .optional()
    .describe('The whole reply, or {contains}: every item must appear, and an inner list means any of them.'),
  reply: z.enum(['question', 'refusal']).optional().describe('What kind of reply the text must be.'),
});

export const caseSchema = z.strictObject({
  id: label,
  prompt: z.string().min(1),
  history: z.array(z.strictObject({ role: z.enum(['system', 'user', 'assistant']), content: z.string() })).default([]),
  system: z.string().optional().describe("Replaces the suite's system prompt."),
  tools: z.array(toolSchema).optional().describe("Replaces the suite's tools."),
  expect: keySchema,
  alternatives: z.array(keySchema).default([]).describe('Other right answers.'),
  group: label.optional().describe('Cases that share a group count as one in the statistics.'),
  tags: z.array(name).default([]),
  note: z.string().optional(),
});

export const fixtureSchema = z.record(z.string(), z.array(jsonObjectSchema));

export const suiteFileSchema = z.strictObject({
  $schema: z.string().optional(),
  name: label,
  kind: z.literal('tool-call'),
  domain: label.optional().describe("Default: the suite's name."),
  description: z.string().default(''),
  clock: clockSchema.optional().describe('The frozen time, shown where `system` has {{clock}}.'),
  system: z.string().optional().describe('{{table: field, field}} lists those fields of a fixture table.'),
  fixture: z.union([name, fixtureSchema]).default({}).describe('Tables of rows, or a YAML or JSON file holding them.'),
  tools: z.array(toolSchema).default([]),
  cases: z.union([name, z.array(caseSchema).min(1)]).describe('The cases, or an NDJSON file holding them.'),
});

/** A suite with its files read and its system prompt filled in. A bakeoff stores this form. */
export const suiteSchema = suiteFileSchema.omit({ $schema: true, clock: true }).extend({
  domain: z.string(),
  fixture: fixtureSchema,
  cases: z.array(caseSchema),
});

export type Suite = z.infer<typeof suiteSchema>;
export type Case = z.infer<typeof caseSchema>;
export type Key = z.infer<typeof keySchema>;
export type ExpectedCall = Key['calls'][number];
export type Tool = z.infer<typeof toolSchema>;
export type RowQuery = z.infer<typeof rowQuerySchema>;
export type Fixture = z.infer<typeof fixtureSchema>;

/** One case with all that it takes from its suite. */
export interface Task extends Case {
  tools: Tool[];
  fixture: Fixture;
}

export function taskOf(suite: Suite, suiteCase: Case): Task {
  return {
    ...suiteCase,
    system: suiteCase.system ?? suite.system,
    tools: suiteCase.tools ?? suite.tools,
    fixture: suite.fixture,
  };
}

/** Every right answer, the reference first. */
export function keysOf(suiteCase: Case): Key[] {
  return [suiteCase.expect, ...suiteCase.alternatives];
}
