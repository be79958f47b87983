import { correctTogether, overlap, testDifference } from './difference.ts';
import { byScore, rankAmong, separatedFrom, whyUnranked, type NamedDifference, type Rank } from './ranks.ts';
import { splitByRun } from './runs.ts';
import { scoreContestant, type Scores } from './scores.ts';
import { alone, resolveWeights, weightOf, type Weights } from './strata.ts';
import { layOut, tallyTrials, type Layout, type ScoreTable, type Tally, type Weighting } from './table.ts';

export type { ScoreTable, Weighting };

export interface ContestantStanding extends Scores {
  name: string;
  rank: Rank | null;
  /** A phrase such as "no trials yet"; null when ranked. */
  unrankedReason: string | null;
}

export interface Pair extends NamedDifference {
  sharedCases: number;
  /** One of the two has a measured case that the other lacks, which the comparison leaves out. */
  differentCases: boolean;
}

export interface DomainStanding {
  name: string;
  cases: number;
  /** The same, with each group counted once. */
  independentCases: number;
  /** The ranked contestant with the highest score here, and those it is separated from in this domain. */
  leader: { name: string; separatedFrom: string[] } | null;
}

/** Plain JSON, printed as `report --format json`. */
export interface Standings {
  weighting: Weighting;
  /** The runs that have a trial, ascending. Every by-run list lines up with this one. */
  runNumbers: number[];
  domains: DomainStanding[];
  /** In the table's order. */
  contestants: ContestantStanding[];
  pairs: Pair[];
}

/** Contestants' names must differ. */
export function computeStandings(table: ScoreTable, weighting: Weighting = 'equal'): Standings {
  const layout = layOut(table.cases);
  const weights = resolveWeights(weighting, layout);
  const tallies = tallyTrials(table);
  const runs = splitByRun(table, layout);
  const runNumbers = [...new Set(runs.flatMap((own) => [...own.keys()]))].sort((x, y) => x - y);
  const scored = tallies.map((tally, index) => {
    const own = runNumbers.map((run) => runs[index]?.get(run) ?? { strata: [], trials: 0 });
    return { name: tally.name, scores: scoreContestant(layout, tally, own, weights) };
  });

  const neededDomains = layout.domains
    .map(({ name }) => name)
    .filter(
      (name, domain) => weightOf(weights, domain) > 0 && scored.some(({ scores }) => scores.domains[name]?.cases),
    );
  const ranked = new Set(scored.filter(({ scores }) => !whyUnranked(scores, neededDomains)).map(({ name }) => name));
  const { pairs, pairsByDomain } = compareAll(layout, tallies, weights);
  const contestants = scored.map(({ name, scores }) => ({
    name,
    rank: ranked.has(name) ? rankAmong(name, ranked, pairs) : null,
    unrankedReason: whyUnranked(scores, neededDomains),
    ...scores,
  }));

  const order = rankedInOrder(contestants);
  const domains = layout.domains.map(({ name, cases, units }, domain) => {
    const [top] = byScore(order, (contestant) => contestant.domains[name]?.score);
    const leader = top?.domains[name]?.cases
      ? { name: top.name, separatedFrom: separatedFrom(top.name, pairsByDomain[domain] ?? []).below }
      : null;
    return { name, cases, independentCases: units, leader };
  });
  return { weighting, runNumbers, domains, contestants, pairs };
}

/** The ranked contestants, highest headline first. */
export function rankedInOrder(contestants: readonly ContestantStanding[]): ContestantStanding[] {
  return byScore(
    contestants.filter(({ rank }) => rank),
    ({ headline }) => headline.score,
  );
}

function compareAll(
  layout: Layout,
  tallies: (Tally & { name: string })[],
  weights: Weights,
): { pairs: Pair[]; pairsByDomain: NamedDifference[][] } {
  const pairs: Pair[] = [];
  const pairsByDomain = layout.domains.map((): NamedDifference[] => []);
  for (const [index, a] of tallies.entries()) {
    for (const b of tallies.slice(index + 1)) {
      const { strata, sharedCases, differentCases } = overlap(layout, a, b, weights);
      pairs.push({ a: a.name, b: b.name, ...testDifference(strata), sharedCases, differentCases });
      for (const stratum of strata) {
        pairsByDomain[stratum.domain]?.push({ a: a.name, b: b.name, ...testDifference(alone(stratum)) });
      }
    }
  }
  correctTogether(pairs);
  // One family, because a domain's leader is picked after looking at every pair in every domain.
  correctTogether(pairsByDomain.flat());
  return { pairs, pairsByDomain };
}
