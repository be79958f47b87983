import { meanOf } from './interval.ts';
import { StrataBuilder, type Weights } from './strata.ts';
import type { Layout, Tally } from './table.ts';

const LARGEST_K = 10;

export interface Consistency {
  /** Cases with two or more measured trials. */
  repeatedCases: number;
  /** Those that both passed and failed. */
  flippedCases: number;
  flipShare: number | null;
  /** pass^k for k = 1, 2, …: the chance that k tries of a case all pass, weighted as the headline is. */
  passK: number[];
}

export function measureConsistency(layout: Layout, tally: Tally, weights: Weights): Consistency {
  const builders: StrataBuilder[] = [];
  let repeatedCases = 0;
  let flippedCases = 0;
  for (const place of layout.places) {
    const trials = tally.measured[place.case] ?? 0;
    const passed = tally.passed[place.case] ?? 0;
    if (trials > 1) repeatedCases++;
    if (passed > 0 && passed < trials) flippedCases++;
    let allPass = 1;
    for (let drawn = 0; drawn < Math.min(trials, LARGEST_K); drawn++) {
      allPass *= Math.max(0, passed - drawn) / (trials - drawn);
      (builders[drawn] ??= new StrataBuilder(weights)).add(place, allPass, trials);
    }
  }
  return {
    repeatedCases,
    flippedCases,
    flipShare: repeatedCases > 0 ? flippedCases / repeatedCases : null,
    passK: builders.map((builder) => meanOf(builder.finish())).filter((chance) => chance !== null),
  };
}
