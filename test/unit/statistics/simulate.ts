import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { casesIn, type ListedTable } from './tables.ts';

export type Random = () => number;

export function seeded(seed: number): Random {
  const generator = xoroshiro128plus(seed);
  return () => uniformFloat64(generator);
}

/** Draws one case: each contestant's chance of passing it. */
export type Population = (random: Random) => number[];

/**
 * Contestants whose true scores are exactly `scores`. A `decided` share of cases is always passed or always failed,
 * and the rest are a matter of luck. On a `common` share of the decided ones, all contestants meet the same difficulty.
 */
export function population(scores: number[], decided = 0.6, common = 0.5): Population {
  return (random) => {
    if (random() >= decided) return scores;
    const difficulty = random() < common ? random() : null;
    return scores.map((score) => ((difficulty ?? random()) < score ? 1 : 0));
  };
}

export interface DrawnCase {
  domain: string;
  group: string | null;
  chances: number[];
}

export function drawCases(random: Random, draw: Population, sizes: number[]): DrawnCase[] {
  return sizes.flatMap((size, domain) => casesIn(`d${domain}`, size).map((one) => ({ ...one, chances: draw(random) })));
}

/** Runs the cases, keeping any trials of `earlier` and adding only those that it lacks. */
export function play(random: Random, cases: DrawnCase[], runs: number, earlier?: ListedTable): ListedTable {
  const trials = [...(earlier?.trials ?? [])];
  const runsDone = trials.at(-1)?.run ?? 0;
  for (const [index, { chances }] of cases.entries()) {
    for (let run = index < (earlier?.cases.length ?? 0) ? runsDone + 1 : 1; run <= runs; run++) {
      for (const [contestant, chance] of chances.entries()) {
        trials.push({ contestant, case: index, run, outcome: random() < chance ? 'pass' : 'fail' });
      }
    }
  }
  return { contestants: (cases[0]?.chances ?? []).map((_, index) => ({ name: `m${index}` })), cases, trials };
}

export function shareOf(repeats: number, happens: () => boolean): number {
  return Array.from({ length: repeats }, happens).filter(Boolean).length / repeats;
}
