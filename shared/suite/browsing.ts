import type { Suite } from '../suite.ts';

export const suiteKinds = ['tool-call', 'code', 'agent'] as const satisfies Suite['kind'][];

/** How one case went in one bakeoff. Only measured trials count. */
export interface CaseStats {
  passed: number;
  measured: number;
  /** Contestants with two or more runs. */
  repeated: number;
  /** Those of them that both passed and failed. */
  flaky: number;
  /** Some contestant passed every run and another failed every run. Null with fewer than two contestants. */
  separates: boolean | null;
}

/** Something wrong with a case that is being edited. An error keeps it from being saved; a finding does not. */
export interface DraftProblem {
  /** In the case's own text, from 1. */
  line: number | null;
  message: string;
  isError: boolean;
}

/** The usual time for the tests of a case that is made from a past fix. */
export const COMMIT_TEST_SECONDS = 300;
