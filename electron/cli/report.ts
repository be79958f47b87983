import { readResults } from '#engine/results/read-results';
import { readBakeoff } from '#engine/store/bakeoffs';
import type { Store } from '#engine/store/store';
import type { Bakeoff } from '#shared/bakeoff';
import { formatInterval, formatRank, formatScore, inStandingOrder } from '#shared/standings-text';
import { print, printJson } from './output.ts';
import { formatTable } from './table.ts';
import { withStore } from './with-store.ts';

export function report(id: string, options: { format: string }): Promise<void> {
  return withStore((store) => {
    const bakeoff = readBakeoff(store, id);
    if (options.format === 'json') printJson({ id: bakeoff.id, name: bakeoff.name, ...readResults(store, bakeoff) });
    else print(textReport(store, bakeoff));
  });
}

export function textReport(store: Store, bakeoff: Bakeoff): string {
  const { contestants, domains, findings } = readResults(store, bakeoff);
  const header = [
    'Rank',
    'Contestant',
    'Equal-weighted',
    '95% interval',
    'Pooled',
    ...domains.map(({ name }) => name),
    'Unmeasured',
  ];
  const rows = inStandingOrder(contestants).map((each) => [
    formatRank(each),
    each.name,
    formatScore(each.equalWeighted.score),
    formatInterval(each.equalWeighted),
    formatScore(each.pooled.score),
    ...domains.map(({ name }) => formatScore(each.domains[name]?.score)),
    String(each.unmeasured),
  ]);
  const table = formatTable([header, ...rows], [...header.keys()].slice(2));
  return [`${bakeoff.name} (${bakeoff.id})`, table, findings.map(({ sentence }) => sentence).join('\n')].join('\n\n');
}
