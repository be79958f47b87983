import type { Store } from './store.ts';

/** Removes a bakeoff with all that hangs from it, and gives the space back to the disk. */
export function eraseBakeoff(store: Store, id: string): void {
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
