import { groupBy } from '#shared/collections';
import type { Store } from '../../store/store.ts';
import { readResultsCsv } from './results-csv.ts';

/** Stores what was read, inside the import's one transaction, and returns the new bakeoffs' ids. */
export type Save = (store: Store) => string[];

interface Format {
  accepts: (path: string) => boolean;
  /** Gets all of its paths together. It checks everything, and stores nothing yet. */
  read: (paths: string[]) => Save | Promise<Save>;
}

/** The first that accepts a path reads it. CSV goes by many extensions, so it is last and takes the rest. */
const FORMATS: Format[] = [{ accepts: () => true, read: readResultsCsv }];

/** All or nothing. Returns the new bakeoffs' ids. */
export async function importPaths(store: Store, paths: readonly string[]): Promise<string[]> {
  const saves: Save[] = [];
  for (const [format, own] of groupBy(paths, (path) => FORMATS.find(({ accepts }) => accepts(path)))) {
    if (format) saves.push(await format.read(own));
  }
  return store.write(() => saves.flatMap((save) => save(store)));
}
