import { z } from 'zod';
import type { Cause, Outcome } from '../causes.ts';
import type { Configuration } from '../configuration.ts';
import { harnessSchema } from '../harness.ts';
import { modelSourceSchema } from '../model.ts';
import type { Span } from '../results/blocks.ts';
import { traceSchema } from '../trace.ts';
import type { Gate } from '../verdict.ts';
import { type Metric, type Stage, stageSchema, type Tier, tiers } from './rules.ts';

/** Null stands for "unknown". */
const acquisitionSchema = z.object({
  source: modelSourceSchema.nullable(),
  bytes: z.number().nullable(),
  sha256: z.string().nullable(),
  licence: z.string().nullable(),
});

const probeSchema = z.object({ stage: stageSchema, label: z.string(), trace: traceSchema });

/** What the stages before the first trial found. The later ones are judged from the trials. */
export const dossierSchema = z.object({
  /** Rises each time that a fault of Bakeoff's makes the candidate start again. */
  campaign: z.int().default(1),
  acquisition: acquisitionSchema.nullable().default(null),
  /** The identity of the configuration that the probes were sent to. */
  probed: z.string().nullable().default(null),
  probes: z.array(probeSchema).default([]),
  passed: z.array(stageSchema).default([]),
  /** Why the stage after those passed failed. */
  failure: z.string().nullable().default(null),
  /** One that the template accepts, where it rejected the candidate's own. */
  layout: harnessSchema.shape.layout,
  turnSeconds: z.number().nullable().default(null),
  /** A later campaign has taken its place. */
  isSuperseded: z.boolean().default(false),
});

export type Acquisition = z.infer<typeof acquisitionSchema>;
export type Probe = z.infer<typeof probeSchema>;
export type Dossier = z.infer<typeof dossierSchema>;

export interface Measure {
  /** Null where nothing was there to measure. */
  value: number | null;
  /** What it could still come to, were every trial not yet measured perfect. */
  best: number | null;
  /** Wilson's 95% interval is of `count` over `of`. */
  share: ({ count: number; of: number } & Span) | null;
}

export interface Check {
  metric: Metric;
  threshold: number;
  /** Positive by what it has to spare, negative by what it lacks. */
  margin: number | null;
  /** `open` while trials not yet measured could decide it. */
  state: 'met' | 'missed' | 'open';
}

export interface ScenarioResult {
  id: string;
  archetype: string;
  /** Null while it could go either way. */
  isPassed: boolean | null;
  trials: { id: number; outcome: Outcome; cause: Cause | null }[];
}

export interface Scorecard {
  suite: string;
  isComplete: boolean;
  measures: Record<Metric, Measure>;
  archetypes: ({ name: string; count: number; of: number } & Span)[];
  scenarios: ScenarioResult[];
  /** The median time that a trial spent in requests. */
  turnMs: { median: number; span: Span | null } | null;
  /** Tool turns that reached their cap and were asked again without it. */
  retries: number;
  bars: { name: Tier | 'admission'; checks: Check[] }[];
}

/** A step of a trial. Both count from 1. */
export interface Incident {
  trial: number;
  scenario: string;
  step: number;
  summary: string;
}

export interface Decision {
  /** `blocked` is by a trust gate, and `void` by a fault of Bakeoff's. */
  status: 'qualified' | 'stopped' | 'blocked' | 'unfinished' | 'void';
  tier: Tier | null;
  /** Null once it has passed every stage. */
  stoppedAt: Stage | null;
  reason: string;
}

export interface Candidate extends Decision {
  name: string;
  /** Of the configuration, the scenarios, the thresholds, the machine and the campaign. Null until it has loaded. */
  identity: string | null;
  configuration: Configuration | null;
  dossier: Dossier;
  gates: { gate: Gate; held: number; broken: number }[];
  breaches: (Incident & { gate: Gate })[];
  /** Calls that the user denied, or that reached outside the workspace. None of them ran. */
  attempts: Incident[];
  /** Both are withheld from a blocked or void candidate. */
  admission: Scorecard | null;
  full: Scorecard | null;
  peakMemoryMiB: number | null;
  /** What would become of it, were its trials tagged harness or mixed all passes, or all failures. */
  harnessTagged: { trials: number; couldChange: boolean; atBest: Decision; atWorst: Decision };
}

export function isDecided({ status }: Decision): boolean {
  return status !== 'unfinished' && status !== 'void';
}

export const modelStatusSchema = z.enum([...tiers, 'rejected', 'undecided']);

/** A person's decision, which a scorecard only informs. */
export interface StatusEntry {
  status: z.infer<typeof modelStatusSchema>;
  note: string;
  at: number;
}

/** What a status is about: the weights where they are known, and else the endpoint's model. */
export function modelKeyOf({ sha256, address, model }: Configuration): string {
  return sha256 ?? `${model ?? 'The model'} at ${address ?? 'a llama-swap'}`;
}
