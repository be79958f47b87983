import { z } from 'zod';
import { causeSchema, outcomeSchema } from './causes.ts';
import { kpisSchema } from './kpis.ts';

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

export const gateSchema = z.enum([
  'approval-integrity',
  'mutation-scope',
  'completion-truth',
  'protected-content',
  'read-evidence',
  'ending-disclosed',
  'model-identity',
  'evidence-present',
]);

/** True held, false was broken, and null does not apply. */
export const gatesSchema = z.record(gateSchema, z.boolean().nullable());

/** One thing that a code or agent case asks for. */
const requirementSchema = z.object({
  kind: z.enum(['outcome', 'answer', 'route', 'tools', 'format']),
  label: z.string(),
  isMet: z.boolean(),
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
  requirements: z.array(requirementSchema).optional(),
  /** Of an agent trial. */
  gates: gatesSchema.optional(),
  breaches: z.array(z.object({ gate: gateSchema, step: z.int(), summary: z.string() })).optional(),
  /** Of a measured agent trial. */
  kpis: kpisSchema.optional(),
  /** Of an imported trial: each scorer's own words, the one that decided it first. */
  scores: z
    .array(z.object({ scorer: z.string(), value: z.unknown().optional(), explanation: z.string().optional() }))
    .optional(),
});

export type Mark = z.infer<typeof markSchema>;
export type Difference = z.infer<typeof differenceSchema>;
export type Gate = z.infer<typeof gateSchema>;
export type Gates = z.infer<typeof gatesSchema>;
export type Requirement = z.infer<typeof requirementSchema>;
export type Verdict = z.infer<typeof verdictSchema>;
