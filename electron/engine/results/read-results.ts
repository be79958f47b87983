import type { Bakeoff } from '#shared/bakeoff';
import { memoFor } from '#shared/memo';
import type { Results } from '#shared/results/results';
import { findings } from '#shared/statistics/findings';
import { whatWouldSettle } from '#shared/statistics/settle';
import { computeStandings, rankedInOrder, type Standings, type Weighting } from '#shared/statistics/standings';
import { type OutcomeTable, readScoreTable, withoutCases } from '../store/score-table.ts';
import type { Store } from '../store/store.ts';
import { readKpis } from './read-kpis.ts';

const MOST_VARIANTS = 8;

const rememberedResults = memoFor<OutcomeTable, Results>(MOST_VARIANTS);
const rememberedKpis = memoFor<OutcomeTable, Results['kpis']>(MOST_VARIANTS);
const rememberedStandings = memoFor<OutcomeTable, Standings>(MOST_VARIANTS);

/** Another `weighting` than the bakeoff's own is a what-if. Callers must not change what they get. */
export function readResults(store: Store, bakeoff: Bakeoff, weighting = bakeoff.settings.weighting): Results {
  const table = readScoreTable(store, bakeoff);
  const contexts = bakeoff.contestants.map(({ configuration }) => configuration?.context ?? null);
  return rememberedResults(table, [weighting, contexts], () => ({
    ...judge(table, weighting, contexts),
    kpis: rememberedKpis(table, [], () => readKpis(store, bakeoff.id, table.cases)),
    failures: countFailures(table),
  }));
}

/** `leftOut` holds the ids of cases to leave out for every contestant. */
export function standingsWithout(table: OutcomeTable, leftOut: ReadonlySet<number>, weighting: Weighting): Standings {
  return rememberedStandings(table, [weighting, [...leftOut]], () =>
    computeStandings(withoutCases(table, leftOut), weighting),
  );
}

function judge(
  table: OutcomeTable,
  weighting: Weighting,
  contexts: (number | null)[],
): Omit<Results, 'kpis' | 'failures'> {
  const standings = computeStandings(table, weighting);
  const [a, b] = rankedInOrder(standings.contestants).map(({ name }) => name);
  const settlement = a && b ? whatWouldSettle(table, standings, a, b) : null;
  return {
    ...standings,
    findings: findings(standings, contexts),
    settlement: a && b && settlement ? { a, b, ...settlement } : null,
  };
}

function countFailures({ contestants, trials }: OutcomeTable): Results['failures'] {
  const counts = contestants.map(({ name }) => ({ name, byCause: new Map<string, Results['failures'][number]>() }));
  trials.forEach(({ contestant, outcome, cause }) => {
    const own = counts[contestant];
    if (outcome === 'pass' || !own) return;
    const known = own.byCause.get(cause ?? outcome);
    if (known) known.count++;
    else own.byCause.set(cause ?? outcome, { contestant: own.name, cause, outcome, count: 1 });
  });
  return counts.flatMap(({ byCause }) => [...byCause.values()].sort((x, y) => y.count - x.count));
}
