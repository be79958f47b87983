import { importPaths } from '#engine/exchange/import/import-paths';
import { readBakeoff } from '#engine/store/bakeoffs';
import { completion } from '#shared/bakeoff';
import { plural } from '#shared/format';
import { print, printNote } from './output.ts';
import { withStore } from './with-store.ts';

export function importResults(paths: string[]): Promise<void> {
  return withStore(async (store) => {
    for (const id of await importPaths(store, paths)) {
      const bakeoff = readBakeoff(store, id);
      const size = `${plural(completion(bakeoff).done, 'trial')} of ${plural(bakeoff.contestants.length, 'contestant')}`;
      printNote(`Imported ${size} as "${bakeoff.name}". \`bakeoff report ${id}\` has the standings.`);
      print(id);
    }
  });
}
