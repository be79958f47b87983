import { listBakeoffs } from '#engine/store/bakeoffs';
import { completion } from '#shared/bakeoff';
import { formatCount, formatDate, shorten } from '#shared/format';
import { print, printJson, printNote } from './output.ts';
import { formatTable } from './table.ts';
import { withStore } from './with-store.ts';

const LONGEST_NAME = 48;

export async function list(options: { json?: boolean }): Promise<void> {
  const rows = (await withStore(listBakeoffs)).map((bakeoff) => ({
    id: bakeoff.id,
    name: bakeoff.name,
    createdAt: new Date(bakeoff.createdAt).toISOString(),
    state: bakeoff.state,
    contestants: bakeoff.contestants.map(({ name }) => name),
    ...completion(bakeoff),
  }));
  if (options.json) return printJson(rows);
  if (rows.length === 0) return printNote('No bakeoffs yet. Start one with `bakeoff run FILE`, or try `bakeoff demo`.');
  const cells = rows.map(({ id, name, createdAt, state, contestants, done, total }) => [
    id,
    shorten(name, LONGEST_NAME),
    formatDate(Date.parse(createdAt)),
    state,
    String(contestants.length),
    done === total ? formatCount(done) : `${formatCount(done)} of ${formatCount(total)}`,
  ]);
  print(formatTable([['ID', 'Name', 'Started', 'State', 'Contestants', 'Trials'], ...cells], [4, 5]));
}
