import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { download, downloadedBytes, requireDiskSpace } from '#engine/download';
import { InputError, OperationError } from '#engine/errors';
import { sumBy } from '#shared/collections';
import type { ModelInfo, Quantisation } from '#shared/model';
import { explainRefusal, fileUrl, hubHeaders, listRepository, parseReference, type HubOptions } from './hub.ts';
import { downloadsFolder } from './model-folders.ts';
import { recordSource } from './model-source.ts';
import { chooseQuantisation } from './quantisations.ts';
import { readModel } from './read-model.ts';
import { partsOf } from './split-files.ts';
import { fileDigest, rememberFileDigest } from './weights-digest.ts';

interface DownloadOptions extends HubOptions {
  /** The model goes in OWNER/NAME under it. */
  folder?: string;
  /** In bytes, over all parts. */
  onProgress?: (done: number, total: number) => void;
}

/** Downloads OWNER/NAME[:QUANTISATION] from Hugging Face. Calling it again resumes, and skips parts that are whole. */
export async function downloadModel(reference: string, options: DownloadOptions = {}): Promise<ModelInfo> {
  const { repository, quantisation } = parseReference(reference);
  const listing = await listRepository(repository, options);
  const chosen = chooseQuantisation(listing, quantisation);
  const source = { repository, revision: listing.revision };
  const folder = resolve(options.folder ?? downloadsFolder(), repository);
  const files = checkedFiles(chosen, repository).map((file) => ({ ...file, target: join(folder, file.path) }));

  await mkdir(folder, { recursive: true });
  await requireDiskSpace(folder, chosen.bytes - sumBy(files, (file) => downloadedBytes(file.target, file.sha256)));
  let finished = 0;
  for (const { path, target, bytes, sha256 } of files) {
    if (!existsSync(target) || (await fileDigest(target, options.signal)) !== sha256) {
      await download({
        url: fileUrl(source, path),
        headers: hubHeaders(options),
        path: target,
        sha256,
        signal: options.signal,
        onProgress: (done) => options.onProgress?.(finished + done, chosen.bytes),
      }).catch((error: unknown) => {
        throw explainRefusal(error, repository, options);
      });
      rememberFileDigest(target, sha256);
    }
    finished += bytes;
  }
  const model = await readModel(files[0]?.target ?? folder);
  recordSource(model.path, source);
  return model;
}

function checkedFiles({ files }: Quantisation, repository: string): { path: string; bytes: number; sha256: string }[] {
  return files.map(({ path, bytes, sha256 }) => {
    if (path.split(/[\\/]/).includes('..')) throw new OperationError(`${repository} lists ${path}, outside itself.`);
    if (partsOf(path).length !== files.length) throw new OperationError(`${repository} lacks other parts of ${path}.`);
    if (sha256) return { path, bytes, sha256 };
    throw new InputError(
      `The hub gives no checksum for ${path}. If ${repository} is gated, get access on its page and set HF_TOKEN.`,
    );
  });
}
