import type { Difference } from '../statistics/difference.ts';
import type { ContestantCosts } from './results.ts';

export interface ComparedSide {
  bakeoff: string;
  name: string;
  /** The name, with the bakeoff's id where the two sides come from different ones. */
  label: string;
  colour: string;
  simulated: boolean;
  /** On the compared cases alone. */
  costs: ContestantCosts;
}

export interface Gap extends Difference {
  scoreA: number | null;
  scoreB: number | null;
  sharedCases: number;
  won: number;
  lost: number;
  tied: number;
}

export interface ComparedCase {
  domain: string;
  case: string;
  a: { suite: string; passed: number; measured: number };
  b: { suite: string; passed: number; measured: number };
}

/** Plain JSON, printed as `compare --format json`. Every difference is `a` minus `b`. */
export interface Comparison {
  a: ComparedSide;
  b: ComparedSide;
  verdict: string;
  /** What was left out, and what else limits the verdict. */
  notes: string[];
  /** Null unless both configurations are known. */
  settings: { setting: string; a?: unknown; b?: unknown }[] | null;
  overall: Gap;
  domains: (Gap & { name: string })[];
  /** Cases where `a` scored higher, and lower; the widest gap first. */
  won: ComparedCase[];
  lost: ComparedCase[];
}
