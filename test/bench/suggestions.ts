// How many planted faults the triage rules find, and how many of the models' own they wrongly excuse.
// Usage: tsx test/bench/suggestions.ts [FIRST_SEED] [BAKEOFFS]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openStore } from '#engine/store/store';
import { groupBy } from '#shared/collections';
import { formatPercent } from '#shared/format';
import { type Labelled, plantedBakeoff, shareExcused } from '#test/support/planted-faults';

const [first = 1001, count = 40] = process.argv.slice(2).map(Number);
const folder = mkdtempSync(join(tmpdir(), 'bakeoff-bench-'));
const store = openStore(folder);
try {
  const failures: Labelled[] = [];
  for (let seed = first; seed < first + count; seed++) failures.push(...(await plantedBakeoff(store, seed)));
  const line = (label: string, some: Labelled[]) => `${label}: ${formatPercent(shareExcused(some))} of ${some.length}`;
  for (const isPlanted of [true, false]) {
    const some = failures.filter((each) => each.isPlanted === isPlanted);
    console.log(line(isPlanted ? 'Planted faults found' : "Models' faults wrongly excused", some));
    for (const [origin, own] of groupBy(some, (each) => each.origin)) console.log(line(`  ${origin}`, own));
  }
} finally {
  store.close();
  rmSync(folder, { recursive: true });
}
