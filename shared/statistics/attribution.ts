import { mean } from 'simple-statistics';
import { sumBy } from '../collections.ts';
import { correctTogether, type Difference, testDifference } from './difference.ts';
import { meanOf } from './interval.ts';
import { resolveWeights, StrataBuilder, type Stratum } from './strata.ts';
import { layOut, type ScoreTable, tallyTrials, type Weighting } from './table.ts';

/** Every model under every harness. `contestants[model][harness]` is an index into the score table. */
export interface Crossing {
  models: string[];
  harnesses: string[];
  contestants: number[][];
}

/** `to` minus `from`, paired by case. */
export interface Effect extends Difference {
  from: string;
  to: string;
}

export interface Attribution {
  /** Those measured for every contestant of the crossing, which all the figures are taken over. */
  cases: number[];
  /** By model, then harness. The change is from that model's first harness. */
  cells: { contestant: number; model: string; harness: string; score: number; change: Effect | null }[];
  /** The widest gap between models, averaged over harnesses. Null with one model. */
  model: Effect | null;
  /** The widest gap between harnesses, averaged over models. */
  harness: Effect | null;
  /** Shares of the variance between the cells' scores. Null with one model, or where all score alike. */
  shares: { model: number; harness: number; pairing: number } | null;
}

/** Null where no case was measured for all. */
export function attribute(table: ScoreTable, crossing: Crossing, weighting: Weighting): Attribution | null {
  const { models, harnesses, contestants } = crossing;
  const layout = layOut(table.cases);
  const weights = resolveWeights(weighting, layout);
  const tallies = tallyTrials(table);
  const everyone = contestants.flat();
  const places = layout.places.filter((place) => everyone.every((each) => tallies[each]?.measured[place.case]));
  const scoreAt = (contestant: number, at: number): number =>
    (tallies[contestant]?.passed[at] ?? 0) / (tallies[contestant]?.measured[at] ?? 1);
  const scoresOf = (members: number[]): number[] =>
    places.map((place) => mean(members.map((each) => scoreAt(each, place.case))));
  const strataOf = (values: number[], minus: number[] = []): Stratum[] => {
    const builder = new StrataBuilder(weights);
    places.forEach((place, index) => builder.add(place, (values[index] ?? 0) - (minus[index] ?? 0), 1));
    return builder.finish();
  };
  const grand = meanOf(strataOf(scoresOf(everyone)));
  if (grand === null) return null;

  const levelOf = (name: string, members: number[]): Level => {
    const scores = scoresOf(members);
    return { name, scores, score: meanOf(strataOf(scores)) ?? 0 };
  };
  const effect = (from: Level, to: Level): Effect => ({
    from: from.name,
    to: to.name,
    ...testDifference(strataOf(to.scores, from.scores)),
  });
  const cells = contestants.flatMap((row, model) => {
    const levels = row.map((contestant, at) => ({ contestant, ...levelOf(harnesses[at] ?? '', [contestant]) }));
    return levels.map((level, at) => ({
      contestant: level.contestant,
      model: models[model] ?? '',
      harness: level.name,
      score: level.score,
      change: at > 0 && levels[0] ? effect(levels[0], level) : null,
    }));
  });
  correctTogether(cells.flatMap(({ change }) => change ?? []));

  const byModel = models.map((name, at) => levelOf(name, contestants[at] ?? []));
  const column = (at: number): number[] => contestants.flatMap((row) => row[at] ?? []);
  const byHarness = harnesses.map((name, at) => levelOf(name, column(at)));
  const spreadOf = (levels: { score: number }[]): number =>
    sumBy(levels, ({ score }) => (score - grand) ** 2) / levels.length;
  const spread = spreadOf(cells);
  const [model, harness] = [spreadOf(byModel) / spread, spreadOf(byHarness) / spread];
  return {
    cases: places.map((place) => place.case),
    cells,
    model: widestGap(byModel, effect),
    harness: widestGap(byHarness, effect),
    shares: models.length > 1 && spread > 1e-12 ? { model, harness, pairing: Math.max(0, 1 - model - harness) } : null,
  };
}

interface Level {
  name: string;
  /** By case. */
  scores: number[];
  score: number;
}

/** Picking the widest of several gaps flatters it, so it is corrected for every pair. */
function widestGap(levels: Level[], effect: (from: Level, to: Level) => Effect): Effect | null {
  const rising = levels.toSorted((a, b) => a.score - b.score);
  const pairs = rising.flatMap((from, index) => rising.slice(index + 1).map((to) => effect(from, to)));
  correctTogether(pairs);
  return pairs[rising.length - 2] ?? null;
}
