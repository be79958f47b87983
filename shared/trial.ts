import { z } from 'zod';
import { type Cause, causeSchema, type Outcome, outcomeSchema } from './causes.ts';
import { sumBy } from './collections.ts';
import type { Kpis } from './kpis.ts';
import type { Task } from './suite.ts';
import { everyStep, type Reply, type Trace } from './trace.ts';
import { type Owner, ownerFilterSchema, type RuleName, ruleNames, type Suggestion, type Tag } from './triage.ts';
import type { Gates, Verdict } from './verdict.ts';

/** What a trial cost, summed over its steps. Null stands for "not reported". */
export interface Costs {
  steps: number | null;
  promptTokens: number | null;
  cachedTokens: number | null;
  outputTokens: number | null;
  /** Of the first step. */
  firstTokenMs: number | null;
  /** Time in requests, without time spent waiting for a turn. */
  totalMs: number | null;
  decodeMs: number | null;
  /** The most requests in flight while it ran, which its times depend on. */
  concurrency: number | null;
}

/** A trial without its trace. */
export interface TrialRow extends Costs {
  id: number;
  bakeoff: string;
  contestant: string;
  suite: string;
  domain: string;
  case: string;
  run: number;
  outcome: Outcome;
  cause: Cause | null;
  summary: string;
  suggestion: Suggestion | null;
  tag: Tag | null;
  /** Of an agent trial. */
  gates: Gates | null;
  kpis: Kpis | null;
}

/** All that the triage queue needs of a trial, small enough to send thousands at once. */
export interface QueueRow extends Pick<TrialRow, 'id' | 'contestant' | 'suite' | 'case' | 'run' | 'outcome' | 'cause'> {
  rule: RuleName | null;
  suggested: Owner | null;
  tagged: Owner | null;
}

export interface Trial extends TrialRow {
  /** These three are null for a result that came without them. */
  task: Task | null;
  trace: Trace | null;
  verdict: Verdict | null;
}

export const trialFilterSchema = z
  .object({
    contestant: z.array(z.string()),
    suite: z.string(),
    domain: z.string(),
    case: z.string(),
    run: z.int(),
    outcome: z.array(outcomeSchema),
    cause: causeSchema,
    tag: ownerFilterSchema,
    suggestion: ownerFilterSchema,
    rule: z.enum(ruleNames),
    search: z.string().max(500),
  })
  .partial();

export type TrialFilter = z.infer<typeof trialFilterSchema>;

export function costsOf(trace: Trace | null): Costs {
  const steps = trace ? everyStep(trace).flatMap(({ step }) => (step.isInjected ? [] : step)) : [];
  const replies = steps.flatMap(({ reply, discarded }) => (discarded ? [discarded, reply] : reply));
  const total = (read: (reply: Reply) => number | null): number | null =>
    replies.some((reply) => read(reply) !== null) ? sumBy(replies, (reply) => read(reply) ?? 0) : null;
  return {
    steps: steps.length || null,
    promptTokens: total(({ tokens }) => tokens.prompt),
    cachedTokens: total(({ tokens }) => tokens.cached),
    outputTokens: total(({ tokens }) => tokens.output),
    firstTokenMs: steps[0]?.reply.firstTokenMs ?? null,
    totalMs: total(({ totalMs }) => totalMs || null),
    decodeMs: total(({ decodeMs }) => decodeMs),
    concurrency: steps.reduce((most, step) => Math.max(most, step.concurrency), 0) || null,
  };
}
