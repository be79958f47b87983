import { importPaths } from '#engine/exchange/import/import-paths';
import { readBakeoff } from '#engine/store/bakeoffs';
import { formatPercent } from '#shared/format';
import { describeGain, type ImportOptions } from '#shared/imports';
import { ask } from './ask.ts';
import { print, printNote } from './output.ts';
import { ProgressLine } from './progress.ts';
import { withStore } from './with-store.ts';

export function importResults(paths: string[], options: ImportOptions): Promise<void> {
  return withStore(async (store) => {
    const line = new ProgressLine();
    const { bakeoffs, notes } = await importPaths(store, paths, {
      ...options,
      onProgress: ({ doing, fraction }) => line.showText(`${doing} · ${formatPercent(fraction, 0)}`),
      ask,
    }).finally(() => line.clear());
    for (const note of notes) printNote(note);
    for (const bakeoff of bakeoffs) {
      const { id, trust } = readBakeoff(store, bakeoff.id);
      printNote(`${describeGain(bakeoff)} \`bakeoff report ${id}\` has the standings.`);
      if (trust === 'unconfirmed') printNote(`It runs nothing here until you allow it with \`bakeoff confirm ${id}\`.`);
      print(id);
    }
  });
}
