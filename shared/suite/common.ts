import { z } from 'zod';
import { jsonObjectSchema } from '../json.ts';

export const name = z.string().trim().min(1).max(200);
export const scalar = z.union([z.string(), z.number(), z.boolean()]);
export const output = z
  .union([z.string(), z.number()])
  .describe('What must be printed. A number is compared by value; in text, 1.10 is not 1.1.');
const label = z.union([name, z.number()]).transform(String).pipe(z.string());

export const fixtureSchema = z.record(z.string(), z.array(jsonObjectSchema));
export type Fixture = z.infer<typeof fixtureSchema>;

/** What a case of any kind has. */
export const caseFields = {
  id: label,
  prompt: z.string().min(1),
  history: z.array(z.strictObject({ role: z.enum(['system', 'user', 'assistant']), content: z.string() })).default([]),
  system: z.string().optional().describe("Replaces the suite's system prompt."),
  group: label.optional().describe('Cases that share a group count as one in the statistics.'),
  tags: z.array(name).default([]),
  note: z.string().optional(),
};

/** What a suite of any kind has. */
export const suiteFields = {
  name: label,
  domain: label.optional().describe("Default: the suite's name."),
  description: z.string().default(''),
  system: z.string().optional().describe('{{table: field, field}} lists those fields of a fixture table.'),
};

/** What a key can ask of the final text. */
export const textKeyFields = {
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
};

export type Answer = NonNullable<z.infer<typeof textKeyFields.answer>>;
