import { z } from 'zod';
import { caseFields, type Fixture, output, suiteFields } from './common.ts';

const text = z.union([z.string(), z.number()]).transform(String).pipe(z.string());

const checkSchema = z.strictObject({
  stdin: text.default(''),
  stdout: output,
  exact: z.boolean().default(false).describe('Spacing within a line, and how numbers are written, must match too.'),
});

export const codeCaseSchema = z.strictObject({
  ...caseFields,
  checks: z
    .array(checkSchema)
    .min(1)
    .max(200)
    .describe("The reply's Python runs once for each. The model never sees them."),
  mounts: z.array(z.string()).default([]).describe('Folders of this machine that the program may read.'),
  reference: z.string().optional().describe('A right program, which `tasks check` runs.'),
  wrong: z.array(z.string()).default([]).describe('Plausible wrong programs, which the checks must catch.'),
});

export const codeSuiteSchema = z.strictObject({
  ...suiteFields,
  kind: z.literal('code'),
  cases: z.array(codeCaseSchema),
});

export interface CodeTask extends z.infer<typeof codeCaseSchema> {
  kind: 'code';
  fixture: Fixture;
}
