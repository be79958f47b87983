import type { Cause } from '../causes.ts';
import type { Finding } from '../statistics/finding.ts';
import type { Settlement } from '../statistics/settle.ts';
import type { Standings } from '../statistics/standings.ts';
import type { Summary } from '../statistics/summary.ts';
import type { KpiStanding } from './kpis.ts';

export interface Results extends Standings {
  findings: Finding[];
  kpis: KpiStanding[];
  /** What would separate the two highest scorers, if they are tied. */
  settlement: (Settlement & { a: string; b: string }) | null;
  /** Trials that did not pass, counted by cause. An imported failure has none. */
  failures: { contestant: string; cause: Cause | null; outcome: 'fail' | 'unmeasured'; count: number }[];
}

export const costMeasures = [
  'steps',
  'promptTokens',
  'outputTokens',
  'firstTokenMs',
  'turnMs',
  'trialMs',
  'tokensPerSecond',
  'concurrency',
] as const;

export type CostMeasure = (typeof costMeasures)[number];

/** Over a contestant's measured trials. Null stands for "not reported". */
export interface ContestantCosts extends Record<CostMeasure, Summary | null> {
  name: string;
  loadMs: number | null;
  peakMemoryMiB: number | null;
}
