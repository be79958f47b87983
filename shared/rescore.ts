import type { Cause, Outcome } from './causes.ts';
import { plural } from './format.ts';

/** Why a trace says nothing about the new version of its case. */
export const staleReasons = {
  'case-changed': 'its prompt, tools, fixture or workspace changed',
  'check-not-run': 'a check has no recorded run',
  'ended-early': 'it was stopped before the new key could be met',
  'no-trace': 'its key changed and it has no trace',
  'case-removed': 'its case has left the suite',
} as const;
export type StaleReason = keyof typeof staleReasons;

/** A trial whose outcome a rescore changes, or that it sets aside. */
export interface Flip {
  trial: number;
  contestant: string;
  suite: string;
  case: string;
  run: number;
  from: Outcome;
  to: Outcome | StaleReason;
}

export interface RescoreReport {
  /** Trials judged again from their traces. */
  rescored: number;
  flipped: number;
  /** Trials set aside, to be run again. */
  stale: number;
  /** Trials set aside with their case. */
  removed: number;
  /** The first of those three kinds; the counts are whole. */
  flips: Flip[];
  notes: string[];
}

export interface EarlierVerdict {
  scoredAt: number;
  outcome: Outcome;
  cause: Cause | null;
  summary: string;
}

export function isStaleReason(to: Flip['to']): to is StaleReason {
  return to in staleReasons;
}

export function summariseRescore({ rescored, flipped, stale, removed }: RescoreReport): string {
  return [
    `${plural(rescored, 'trial')} rescored`,
    `${flipped} flipped`,
    ...(stale > 0 ? [`${stale} to run again`] : []),
    ...(removed > 0 ? [`${removed} set aside with their cases`] : []),
  ].join(', ');
}
