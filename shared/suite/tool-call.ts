import { z } from 'zod';
import { jsonObjectSchema } from '../json.ts';
import { caseFields, type Fixture, fixtureSchema, name, scalar, suiteFields, textKeyFields } from './common.ts';
import { type Scoring, scoringSchema } from './scoring.ts';

const names = z.union([name, z.array(name).min(1)]);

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
  any_call: z.boolean().optional().describe('Any calls will do, if there is at least one.'),
  quality: name.optional().describe('How good an answer this is. It never changes a verdict.'),
  ...textKeyFields,
});

export const toolCallCaseSchema = z.strictObject({
  ...caseFields,
  tools: z.array(toolSchema).optional().describe("Replaces the suite's tools."),
  expect: keySchema,
  must_call: z
    .union([z.enum(['something', 'nothing']), z.array(name)])
    .optional()
    .describe('Under `response_type: stated`: any tool, no tool, or one of those listed.'),
  alternatives: z.array(keySchema).default([]).describe('Other right answers.'),
});

export const toolCallSuiteSchema = z.strictObject({
  ...suiteFields,
  kind: z.literal('tool-call'),
  fixture: fixtureSchema.default({}),
  tools: z.array(toolSchema).default([]),
  tool_choice: z.enum(['auto', 'required']).optional().describe('Sent with every request.'),
  scoring: scoringSchema.optional(),
  cases: z.array(toolCallCaseSchema),
});

export type ToolCallSuite = z.infer<typeof toolCallSuiteSchema>;
export type ToolCallCase = z.infer<typeof toolCallCaseSchema>;
export type Key = z.infer<typeof keySchema>;
export type ExpectedCall = Key['calls'][number];
export type Tool = z.infer<typeof toolSchema>;
export type RowQuery = z.infer<typeof rowQuerySchema>;

export interface ToolCallTask extends ToolCallCase {
  kind: 'tool-call';
  tools: Tool[];
  fixture: Fixture;
  tool_choice?: ToolCallSuite['tool_choice'];
  scoring?: Scoring;
}

/** Every right answer, the reference first. */
export function keysOf(suiteCase: ToolCallCase): Key[] {
  return [suiteCase.expect, ...suiteCase.alternatives];
}
