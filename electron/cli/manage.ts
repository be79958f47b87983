import { InputError } from '#engine/errors';
import { deleteBakeoff, duplicateBakeoff, renameBakeoff } from '#engine/runner/manage-bakeoff';
import { readBakeoff } from '#engine/store/bakeoffs';
import { completion } from '#shared/bakeoff';
import { plural } from '#shared/format';
import { print, printNote } from './output.ts';
import { withStore } from './with-store.ts';

export function rename(id: string, name: string): Promise<void> {
  return withStore((store) => renameBakeoff(store, id, name));
}

export async function duplicate(id: string): Promise<void> {
  const copy = await withStore((store) => duplicateBakeoff(store, id));
  print(copy);
  printNote(`The copy has no trials yet. \`bakeoff resume ${copy}\` runs it.`);
}

export function remove(id: string, options: { yes?: boolean }): Promise<void> {
  return withStore((store) => {
    const bakeoff = readBakeoff(store, id);
    const what = `"${bakeoff.name}" and its ${plural(completion(bakeoff).done, 'trial')}`;
    if (!options.yes) throw new InputError(`This would delete ${what} for good. Add --yes to go ahead.`);
    deleteBakeoff(store, bakeoff.id);
    printNote(`Deleted ${what}.`);
  });
}
