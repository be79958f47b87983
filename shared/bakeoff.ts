import { z } from 'zod';
import { concurrencySchema, type Entry, weightingSchema } from './bakeoff-file.ts';
import type { Fault } from './causes.ts';
import type { Configuration } from './configuration.ts';
import type { Hardware } from './hardware.ts';
import { rulesSchema, runsOf } from './qualification/rules.ts';
import type { SelfCheck } from './self-check.ts';

export const bakeoffSettingsSchema = z.object({
  runs: z.int(),
  concurrency: concurrencySchema,
  weighting: weightingSchema,
  /** The fair context, frozen at the first run so that late entrants inherit it. */
  context: z.int().nullable(),
  /** Present where the bakeoff is a qualification. */
  qualification: rulesSchema.optional(),
});

export const progressSchema = z.object({
  done: z.int(),
  total: z.int(),
  etaMs: z.number().nullable(),
  /** What each busy contestant is doing. */
  activity: z.array(z.object({ contestant: z.string(), doing: z.string() })),
});

/** What the desktop shell needs to know of a run. */
export const runActivitySchema = z.object({
  id: z.string(),
  name: z.string(),
  state: z.string(),
  done: z.int(),
  total: z.int(),
  /** It runs in the serving engine rather than in a terminal. */
  isInEngine: z.boolean(),
});

export type RunActivity = z.infer<typeof runActivitySchema>;
export type BakeoffSettings = z.infer<typeof bakeoffSettingsSchema>;
export type Progress = z.infer<typeof progressSchema>;
export type StopRequest = 'pause' | 'cancel';

/** `interrupted` is never stored: it is a running bakeoff whose process has gone. */
export type BakeoffState = 'running' | 'paused' | 'cancelled' | 'finished' | 'interrupted';

export interface Counts {
  passed: number;
  failed: number;
  unmeasured: number;
}

export interface Bakeoff {
  id: string;
  name: string;
  createdAt: number;
  state: BakeoffState;
  stopRequest: StopRequest | null;
  /** Why the last run could not go on. */
  error: string | null;
  settings: BakeoffSettings;
  hardware: Hardware | null;
  selfCheck: SelfCheck | null;
  /** Null where it started on this machine. One from a bundle runs nothing until it is confirmed. */
  trust: 'unconfirmed' | 'confirmed' | null;
  progress: Progress | null;
  contestants: Contestant[];
  suites: SuiteSummary[];
}

export interface Contestant extends Counts {
  id: number;
  name: string;
  /** Null where the results came from elsewhere, so that there is nothing to run. */
  entry: Entry | null;
  identity: string | null;
  configuration: Configuration | null;
  /** What stopped it. */
  problem: Fault | null;
  /** What a reader of its results should know. */
  notices: string[];
  loadMs: number | null;
  /** The most that its server held, of VRAM or else system memory. Null unless Bakeoff ran the server. */
  peakMemoryMiB: number | null;
  /** A qualification has ended its turn, so it owes no more trials. */
  isOut: boolean;
}

export interface SuiteSummary {
  id: number;
  name: string;
  domain: string;
  hash: string;
  source: string;
  cases: number;
}

export function trialCount({ passed, failed, unmeasured }: Counts): number {
  return passed + failed + unmeasured;
}

export function isSimulated(contestant: Contestant): boolean {
  return contestant.entry?.simulated !== undefined;
}

/** Trials recorded, and trials that a finished bakeoff has. */
export function completion({ contestants, suites, settings }: Bakeoff): { done: number; total: number } {
  const planned = suites.reduce((sum, { name, cases }) => sum + cases * runsOf(settings, name), 0);
  let [done, total] = [0, 0];
  for (const contestant of contestants) {
    done += trialCount(contestant);
    total += contestant.entry && !contestant.isOut ? planned : trialCount(contestant);
  }
  return { done, total };
}

/** Ends the name and the domain of another tool's suite that ran without that tool's own prompt. */
export const NOT_COMPARABLE = ' (not comparable)';

/** Whether contestants, suites or runs can be added to it now. */
export function takesAdditions({ state, settings, contestants }: Bakeoff): boolean {
  return state !== 'running' && !settings.qualification && contestants.some(({ entry }) => entry);
}
