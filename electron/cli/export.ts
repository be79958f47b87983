import { exportBakeoff } from '#engine/exchange/export/export-bakeoff';
import type { ExportFormat } from '#shared/export-formats';
import { print } from './output.ts';
import { withStore } from './with-store.ts';

export async function exportTo(id: string, { format, out }: { format: ExportFormat; out: string }): Promise<void> {
  for (const path of await withStore((store) => exportBakeoff(store, id, format, out))) print(path);
}
