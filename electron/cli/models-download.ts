import type { Command } from 'commander';
import { OperationError } from '#engine/errors';
import { downloadModel } from '#engine/models/download-model';
import { listRepository } from '#engine/models/hub';
import { resolveUserPath } from '#engine/paths';
import { formatMebibytes } from '#shared/format';
import { print, printJson, printNote } from './output.ts';
import { formatTable } from './table.ts';

interface Options {
  list?: true;
  revision: string;
  folder?: string;
}

export async function download(reference: string, options: Options, command: Command): Promise<void> {
  const { json } = command.optsWithGlobals<{ json?: true }>();
  const { revision } = options;
  if (options.list) {
    const listing = await listRepository(reference, { revision });
    if (json) return printJson(listing);
    if (listing.quantisations.length === 0) return printNote(`${listing.repository} has no GGUF model.`);
    const rows = listing.quantisations.map(({ name, bytes, files }) => [name, size(bytes), String(files.length)]);
    return print(formatTable([['Quantisation', 'Size', 'Files'], ...rows], [1, 2]));
  }
  const folder = options.folder && resolveUserPath('.', options.folder);
  const model = await downloadModel(reference, { revision, folder, onProgress: progressPrinter() });
  if (json) printJson(model);
  else print(model.path);
  if (model.problem) throw new OperationError(`The download matches its checksum, but ${model.problem.message}`);
}

/** One line for each whole percent. */
function progressPrinter(): (done: number, total: number) => void {
  let shown = -1;
  return (done, total) => {
    const percent = Math.floor((100 * done) / total);
    if (percent !== shown) printNote(`${percent}%: ${size(done)} of ${size(total)}`);
    shown = percent;
  };
}

function size(bytes: number): string {
  return formatMebibytes(bytes / 2 ** 20);
}
