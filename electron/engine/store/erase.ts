import { releaseReserve } from './reserve.ts';
import { ignoreFullDisk } from './sqlite.ts';
import type { Store } from './store.ts';

const TRIALS_AT_ONCE = 100;

/** Removes a bakeoff with all that hangs from it, and gives the space back to the disk. */
export function eraseBakeoff(store: Store, id: string): void {
  try {
    eraseAtOnce(store, id);
  } catch (error) {
    ignoreFullDisk(error);
    // A deletion is logged before it frees anything, so it must go in steps that fit the reserve.
    releaseReserve(store.folder);
    const eraseSome = store.sql(
      `DELETE FROM trials WHERE id IN (
         SELECT id FROM trials WHERE contestant_id IN (SELECT id FROM contestants WHERE bakeoff_id = ?) LIMIT ?)`,
    );
    while (eraseSome.run(id, TRIALS_AT_ONCE).changes > 0);
    eraseAtOnce(store, id);
  }
}

function eraseAtOnce(store: Store, id: string): void {
  store.write(() => {
    store.sql('DELETE FROM bakeoffs WHERE id = ?').run(id);
    store
      .sql(
        `DELETE FROM shared_texts WHERE
           NOT EXISTS (SELECT 1 FROM traces WHERE tools_id = shared_texts.id)
           AND NOT EXISTS (SELECT 1 FROM traces WHERE system_id = shared_texts.id)
           AND NOT EXISTS (SELECT 1 FROM suites WHERE definition_id = shared_texts.id)`,
      )
      .run();
  });
  store.shrink();
}
