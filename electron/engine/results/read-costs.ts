import type { Bakeoff, Contestant } from '#shared/bakeoff';
import { sumBy } from '#shared/collections';
import { type ContestantCosts, type CostMeasure, costMeasures } from '#shared/results/results';
import { summarize, type Summary } from '#shared/statistics/summary';
import { readPieces } from '../store/packed-trials.ts';
import { recent, trialsStamp } from '../store/recent.ts';
import type { Store } from '../store/store.ts';

type Summaries = Record<CostMeasure, Summary | null>;

const remembered = recent<Summaries>(200);

/** In the bakeoff's order of contestants. */
export function readCosts(store: Store, { contestants }: Bakeoff): ContestantCosts[] {
  return contestants.map((contestant) => readContestantCosts(store, contestant));
}

/** `only` holds the ids of the cases to count; the default is all. */
export function readContestantCosts(store: Store, contestant: Contestant, only?: ReadonlySet<number>): ContestantCosts {
  const { id, name, loadMs, peakMemoryMiB } = contestant;
  const read = (): Summaries => summariesOf(store, id, only);
  const summaries = store.read(() => (only ? read() : remembered(store, id, trialsStamp(store, id), read)));
  return { name, ...summaries, loadMs, peakMemoryMiB };
}

function summariesOf(store: Store, contestantId: number, only?: ReadonlySet<number>): Summaries {
  const pieces = [...readPieces(store, [contestantId], 'costs')];
  for (const { caseIds, measures: costs } of only ? pieces : []) {
    caseIds.forEach((caseId, trial) => {
      if (!only?.has(caseId)) for (let at = trial; at < costs.length; at += caseIds.length) costs[at] = NaN;
    });
  }
  const values = new Float64Array(sumBy(pieces, ({ caseIds }) => caseIds.length));
  const entries = costMeasures.map((measure, index) => {
    let filled = 0;
    for (const { caseIds, measures: costs } of pieces) {
      values.set(costs.subarray(index * caseIds.length, (index + 1) * caseIds.length), filled);
      filled += caseIds.length;
    }
    return [measure, summarize(values)];
  });
  return Object.fromEntries(entries) as Summaries;
}
