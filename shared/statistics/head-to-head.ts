import { groupBy } from '../collections.ts';
import { correctTogether, overlap, testDifference, type Difference } from './difference.ts';
import { meanOf } from './interval.ts';
import { stratify } from './scores.ts';
import { resolveWeights, type Weights } from './strata.ts';
import { layOut, tallyPair, type Layout, type Place, type ScoreTable, type Tally, type Weighting } from './table.ts';

interface CaseDuel {
  /** An index into the table's cases. */
  case: number;
  a: { passed: number; measured: number };
  b: { passed: number; measured: number };
  difference: number;
}

interface Duel extends Difference {
  /** Each side's score on the shared cases alone. */
  scoreA: number | null;
  scoreB: number | null;
  sharedCases: number;
  /** Cases where `a` scored higher, and lower; the widest gap first. */
  won: CaseDuel[];
  lost: CaseDuel[];
  tied: number;
}

export interface HeadToHead {
  a: string;
  b: string;
  /** Not corrected for other contestants, since this pair is the only question asked. */
  overall: Duel;
  /** Corrected across the domains. */
  domains: (Duel & { name: string })[];
  /** Cases left out because only one side has a measured trial. */
  onlyA: number;
  onlyB: number;
}

export function compareHeadToHead(table: ScoreTable, a: string, b: string, weighting: Weighting = 'equal'): HeadToHead {
  const layout = layOut(table.cases);
  const weights = resolveWeights(weighting, layout);
  const [tallyA, tallyB] = tallyPair(table, a, b);
  const places = layout.places.filter((place) => tallyA.measured[place.case] && tallyB.measured[place.case]);
  const only = (tally: Tally): number => tally.measured.filter(Boolean).length - places.length;

  const placesByDomain = groupBy(places, ({ domain }) => domain);
  const domains = layout.domains.map(({ name }, domain) => ({
    name,
    ...duel({ ...layout, places: placesByDomain.get(domain) ?? [] }, tallyA, tallyB, 'equal'),
  }));
  correctTogether(domains);
  const overall = duel({ ...layout, places }, tallyA, tallyB, weights);
  return { a, b, overall, domains, onlyA: only(tallyA), onlyB: only(tallyB) };
}

function duel(shared: Layout, a: Tally, b: Tally, weights: Weights): Duel {
  const isTie = ({ case: index }: Place): boolean => scoreOf(a, index) === scoreOf(b, index);
  const cases = shared.places.filter((place) => !isTie(place)).map((place) => caseDuel(place, a, b));
  const won = cases.filter(({ difference }) => difference > 0).sort((x, y) => y.difference - x.difference);
  const lost = cases.filter(({ difference }) => difference < 0).sort((x, y) => x.difference - y.difference);
  return {
    ...testDifference(overlap(shared, a, b, weights).strata),
    scoreA: meanOf(stratify(shared, a, weights)),
    scoreB: meanOf(stratify(shared, b, weights)),
    sharedCases: shared.places.length,
    won,
    lost,
    tied: shared.places.length - cases.length,
  };
}

function caseDuel(place: Place, tallyA: Tally, tallyB: Tally): CaseDuel {
  const side = ({ passed, measured }: Tally): CaseDuel['a'] => ({
    passed: passed[place.case] ?? 0,
    measured: measured[place.case] ?? 0,
  });
  const a = side(tallyA);
  const b = side(tallyB);
  return { case: place.case, a, b, difference: scoreOf(tallyA, place.case) - scoreOf(tallyB, place.case) };
}

function scoreOf({ passed, measured }: Tally, index: number): number {
  return (passed[index] ?? 0) / (measured[index] ?? 0);
}
