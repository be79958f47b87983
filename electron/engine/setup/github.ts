import { chmod, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { formatList } from '#shared/format';
import type { ProgramName } from '#shared/settings';
import { downloadJson } from '../download.ts';
import { OperationError } from '../errors.ts';
import { filesUnder, programUnder, unpack } from './archives.ts';
import { fetchAll, type Job } from './job.ts';
import { chooseAssets } from './release-assets.ts';
import type { Target } from './target.ts';

const REPOSITORIES = { 'llama-server': 'ggml-org/llama.cpp', 'llama-swap': 'mostlygeek/llama-swap' };

const assetSchema = z.object({
  name: z.string(),
  size: z.number(),
  browser_download_url: z.url(),
  digest: z.string().nullish(),
});
const releasesSchema = z.array(z.object({ assets: z.array(assetSchema) }));

type Asset = z.infer<typeof assetSchema> & { sha256: string };

/** Returns the program's path. */
export async function installRelease(job: Job, api: string, program: ProgramName, target: Target): Promise<string> {
  job.onProgress({ step: `Looking for a release of ${REPOSITORIES[program]}`, bytes: null });
  const assets = await newestAssets(job, api, program, target);
  const files = assets.map(({ browser_download_url: url, size, sha256 }) => ({ url, size, sha256 }));
  const archives = await fetchAll(job, formatList(assets.map((asset) => asset.name)), files);

  job.onProgress({ step: 'Unpacking', bytes: null });
  for (const archive of archives.slice(0, 1)) await unpack(archive, job.folder);
  const path = await programUnder(job.folder, program);
  await chmod(path, 0o755);
  for (const archive of archives.slice(1)) await unpackBeside(archive, path);
  return path;
}

/** Not `releases/latest`: llama.cpp's holds no programs, and its newest builds may still be uploading. */
async function newestAssets(job: Job, api: string, program: ProgramName, target: Target): Promise<Asset[]> {
  const url = `${api}/repos/${REPOSITORIES[program]}/releases?per_page=10`;
  const releases = releasesSchema.safeParse(await downloadJson({ url, signal: job.signal }));
  if (!releases.success) throw new OperationError(`${url} did not answer with a list of releases.`);
  for (const release of releases.data) {
    const verifiable = release.assets.flatMap((asset) => {
      const sha256 = /^sha256:([\da-f]{64})$/.exec(asset.digest ?? '')?.[1];
      return sha256 ? [{ ...asset, sha256 }] : [];
    });
    const names = verifiable.map((asset) => asset.name);
    const chosen = chooseAssets(program, names, target);
    if (chosen.length > 0) return chosen.flatMap((name) => verifiable.filter((asset) => asset.name === name));
  }
  throw new OperationError('No recent release has a build for this machine with a checksum.');
}

/** A program finds libraries in its own folder. */
async function unpackBeside(archive: string, program: string): Promise<void> {
  const staging = join(dirname(program), 'unpacking');
  await unpack(archive, staging);
  for (const file of await filesUnder(staging)) await rename(file, join(dirname(program), basename(file)));
  await rm(staging, { recursive: true });
}
