import { copyFile, mkdir, rm, rmdir, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import { z } from 'zod';
import { shorten } from '#shared/format';
import { tryParseJson } from '#shared/json';
import { OperationError } from '../errors.ts';
import { fetchAll, type Job } from './job.ts';
import { condaProgram, obtainMicromamba } from './micromamba.ts';
import { type Target, usableCudaVersions } from './target.ts';

/** conda-forge builds with one toolkit of each major version. */
const CUDA_VERSIONS = ['12.9', '13.0'];

const packageSchema = z.object({ url: z.url(), size: z.number(), sha256: z.string().regex(/^[\da-f]{64}$/) });
const planSchema = z.object({ actions: z.object({ LINK: z.array(packageSchema) }) });
const logSchema = z.object({ log_history: z.array(z.object({ message: z.string() })) });

/** Patterns for the builds that suit the machine, best first. */
export function condaBuilds({ platform, cuda }: Target): string[] {
  if (cuda) return usableCudaVersions(CUDA_VERSIONS, cuda).map((version) => `cuda${parseInt(version)}*`);
  // Each kind of Mac has one build, with Metal where it can.
  return [platform === 'darwin' ? '*' : 'cpu*'];
}

/**
 * Returns the path of llama-server. micromamba chooses the packages and links them, but Bakeoff fetches them,
 * because micromamba reports no progress to another program.
 */
export async function installConda(job: Job, channel: string, build: string, target: Target): Promise<string> {
  const micromamba = await obtainMicromamba(job, channel, target);
  // micromamba wants to make the folder itself.
  await rmdir(job.folder);

  job.onProgress({ step: 'Looking for llama.cpp on conda-forge', bytes: null });
  const query = ['--dry-run', '--override-channels', '--channel', channel, `llama.cpp=*=${build}`];
  const plan = planSchema.safeParse(await create(micromamba, job, query));
  if (!plan.success) throw new OperationError(`${micromamba} gave no list of packages with checksums.`);
  const packages = plan.data.actions.LINK;
  const archives = await fetchAll(job, 'llama.cpp and its libraries', packages);

  job.onProgress({ step: 'Unpacking', bytes: null });
  // They go into its cache, because it mishandles a file: address that holds a space.
  const cache = join(rootPrefix(job), 'pkgs');
  const list = join(rootPrefix(job), 'packages.txt');
  try {
    await mkdir(cache, { recursive: true });
    for (const archive of archives) await copyFile(archive, join(cache, basename(archive)));
    await writeFile(list, ['@EXPLICIT', ...packages.map(({ url, sha256 }) => `${url}#${sha256}`)].join('\n'));
    await create(micromamba, job, ['--offline', '--no-allow-softlinks', '--file', list]);
  } finally {
    await rm(rootPrefix(job), { recursive: true, force: true });
  }
  return condaProgram(job.folder, 'llama-server', target.platform);
}

function rootPrefix(job: Job): string {
  return join(job.downloads, 'mamba');
}

/** Leaves the user's own conda settings, environments and cache alone. */
async function create(micromamba: string, job: Job, args: string[]): Promise<unknown> {
  const root = rootPrefix(job);
  const result = await execa(
    micromamba,
    ['create', '--yes', '--json', '--no-rc', '--root-prefix', root, '--prefix', job.folder, ...args],
    {
      env: { MAMBA_REGISTER_ENVS: 'false', CONDA_PKGS_DIRS: undefined, XDG_CACHE_HOME: join(root, 'cache') },
      reject: false,
      stdin: 'ignore',
      ...(job.signal && { cancelSignal: job.signal }),
    },
  );
  const answer = tryParseJson(result.stdout);
  if (!result.failed) return answer;
  const logged = logSchema.safeParse(answer).data?.log_history.map((entry) => entry.message);
  const cause = logged?.join(' ') || result.stderr || result.shortMessage || '';
  throw new OperationError(`micromamba failed: ${shorten(cause.replace(/\s+/g, ' ').trim(), 400)}`);
}
