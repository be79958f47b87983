import type { Bakeoff } from '#shared/bakeoff';
import { crossingOf } from '#shared/crossing';
import type { HarnessEffects } from '#shared/results/harness-effects';
import { attribute } from '#shared/statistics/attribution';
import { readScoreTable } from '../store/score-table.ts';
import type { Store } from '../store/store.ts';
import { readContestantCosts } from './read-costs.ts';

/** Null unless some model has results under two harnesses. A contestant with none yet does not hold up the rest. */
export function readHarnessEffects(store: Store, bakeoff: Bakeoff): HarnessEffects | null {
  const crossing = crossingOf(
    bakeoff.contestants.map((each) => (each.passed + each.failed > 0 ? each : { ...each, entry: null })),
  );
  if (!crossing) return null;
  const table = readScoreTable(store, bakeoff);
  const attribution = attribute(table, crossing, bakeoff.settings.weighting);
  if (!attribution) return null;
  const { cases, cells, ...effects } = attribution;
  const shared = new Set(cases.flatMap((index) => table.cases[index]?.id ?? []));
  return {
    ...effects,
    sharedCases: cases.length,
    cells: cells.flatMap(({ contestant: index, ...cell }) => {
      const contestant = bakeoff.contestants[index];
      if (!contestant) return [];
      const { name, steps, outputTokens, trialMs } = readContestantCosts(store, contestant, shared);
      const effort = {
        steps: steps?.mean ?? null,
        outputTokens: outputTokens?.mean ?? null,
        trialMs: trialMs?.mean ?? null,
      };
      return [{ name, ...cell, ...effort }];
    }),
  };
}
