import { z } from 'zod';
import { causeSchema, outcomeSchema } from './causes.ts';

export const dimensionLabels = {
  responseType: 'Response type',
  format: 'Format',
  callCount: 'Call count',
  toolName: 'Tool name',
  arguments: 'Arguments',
  noInventedTools: 'No invented tools',
} as const;
export type Dimension = keyof typeof dimensionLabels;
export const dimensions = Object.keys(dimensionLabels) as Dimension[];

const markSchema = z.enum(['right', 'wrong', 'not-applicable']);

/** One way in which the model's work differs from the key. A side is absent where it has nothing. */
const differenceSchema = z.object({
  at: z.string(),
  expected: z.unknown().optional(),
  got: z.unknown().optional(),
  note: z.string().optional(),
});

export const verdictSchema = z.object({
  outcome: outcomeSchema,
  cause: causeSchema.nullable(),
  /** One sentence that says what went wrong; empty on a pass. */
  summary: z.string(),
  /** The first step that went wrong. */
  step: z.int().nullable(),
  /** The key that was met, or the nearest: 0 is `expect`, the rest are `alternatives`. */
  key: z.int(),
  dimensions: z.record(z.enum(dimensions), markSchema),
  differences: z.array(differenceSchema),
});

export type Mark = z.infer<typeof markSchema>;
export type Difference = z.infer<typeof differenceSchema>;
export type Verdict = z.infer<typeof verdictSchema>;
