import { requestStop } from '#engine/store/bakeoffs';
import { printNote } from './output.ts';
import { withStore } from './with-store.ts';

export async function pause(id: string): Promise<void> {
  const { name } = await withStore((store) => requestStop(store, id, 'pause'));
  printNote(`"${name}" will pause when the trials in flight have finished.`);
}

export async function cancel(id: string): Promise<void> {
  const { name } = await withStore((store) => requestStop(store, id, 'cancel'));
  printNote(`"${name}" is being cancelled. Finished trials are kept.`);
}
