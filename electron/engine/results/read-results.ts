import type { Bakeoff } from '#shared/bakeoff';
import type { Finding } from '#shared/statistics/finding';
import { findings } from '#shared/statistics/findings';
import { computeStandings, type Standings } from '#shared/statistics/standings';
import { readScoreTable } from '../store/score-table.ts';
import type { Store } from '../store/store.ts';

export interface Results extends Standings {
  findings: Finding[];
}

export function readResults(store: Store, bakeoff: Bakeoff): Results {
  const standings = computeStandings(readScoreTable(store, bakeoff), bakeoff.settings.weighting);
  const contexts = bakeoff.contestants.map(({ configuration }) => configuration?.context ?? null);
  return { ...standings, findings: findings(standings, contexts) };
}
