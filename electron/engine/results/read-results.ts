import type { Bakeoff } from '#shared/bakeoff';
import type { Results } from '#shared/results/results';
import { findings } from '#shared/statistics/findings';
import { whatWouldSettle } from '#shared/statistics/settle';
import { computeStandings, rankedInOrder, type Weighting } from '#shared/statistics/standings';
import { type OutcomeTable, readScoreTable, withoutCases } from '../store/score-table.ts';
import type { Store } from '../store/store.ts';
import { readKpis } from './read-kpis.ts';

interface Options {
  /** A what-if, in place of the bakeoff's own. */
  weighting?: Weighting | undefined;
  /** The ids of cases to leave out for every contestant. */
  leaveOut?: ReadonlySet<number> | undefined;
}

const MOST_VARIANTS = 8;
const computed = new WeakMap<OutcomeTable, Map<string, Results>>();

/** Computed once for each state of the trials, so callers must not change what they get. */
export function readResults(store: Store, bakeoff: Bakeoff, options: Options = {}): Results {
  const { weighting = bakeoff.settings.weighting, leaveOut = new Set<number>() } = options;
  const table = readScoreTable(store, bakeoff);
  const contexts = bakeoff.contestants.map(({ configuration }) => configuration?.context ?? null);
  const variant = JSON.stringify([weighting, contexts, [...leaveOut]]);
  const variants = computed.get(table) ?? new Map<string, Results>();
  const results =
    variants.get(variant) ?? resultsOf(store, bakeoff.id, withoutCases(table, leaveOut), weighting, contexts);
  if (variants.size >= MOST_VARIANTS) variants.clear();
  computed.set(table, variants.set(variant, results));
  return results;
}

function resultsOf(
  store: Store,
  id: string,
  table: OutcomeTable,
  weighting: Weighting,
  contexts: (number | null)[],
): Results {
  const standings = computeStandings(table, weighting);
  const [a, b] = rankedInOrder(standings.contestants).map(({ name }) => name);
  const settlement = a && b ? whatWouldSettle(table, standings, a, b) : null;
  return {
    ...standings,
    findings: findings(standings, contexts),
    settlement: a && b && settlement ? { a, b, ...settlement } : null,
    kpis: readKpis(store, id, table.cases),
    failures: countFailures(table),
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
