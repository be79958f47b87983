// The process that `workApart` starts.
import { once } from 'node:events';
import { join } from 'node:path';
import AdmZip from 'adm-zip';
import { EXPORT_FORMATS, type ExportFormat } from '#shared/export-formats';
import { messageOf } from '../errors.ts';
import { deleteBakeoff } from '../runner/manage-bakeoff.ts';
import { openStore, type Store } from '../store/store.ts';
import { type News, orderSchema } from './apart.ts';
import { exportBakeoff } from './export/export-bakeoff.ts';
import { importPaths } from './import/import-paths.ts';

/** A browser saves one file, so a folder is zipped. Gives the file's extension. */
async function exportAsFile(store: Store, id: string, format: ExportFormat, folder: string): Promise<string> {
  const { extension } = EXPORT_FORMATS[format];
  const [file, parts] = [join(folder, 'file'), join(folder, 'parts')];
  await exportBakeoff(store, id, format, extension ? file : parts);
  if (extension) return extension;
  const zip = new AdmZip();
  zip.addLocalFolder(parts);
  zip.writeZip(file);
  return 'zip';
}

async function work(message: unknown): Promise<News> {
  const order = orderSchema.parse(message);
  const store = openStore();
  try {
    if ('delete' in order) return { result: deleteBakeoff(store, order.delete).id };
    if ('format' in order) return { result: await exportAsFile(store, order.id, order.format, order.folder) };
    const { paths, options, uploadFolder } = order;
    return {
      result: await importPaths(store, paths, {
        ...options,
        uploadFolder,
        onProgress: (progress) => process.send?.({ progress }),
      }),
    };
  } finally {
    store.close();
  }
}

const messages: unknown[] = await once(process, 'message');
const news = await work(messages[0]).catch((error: unknown): News => ({ error: messageOf(error) }));
process.send?.(news, () => process.disconnect());
