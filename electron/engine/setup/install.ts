import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import type { ProgramName } from '#shared/settings';
import type { Installed, InstallProgress } from '#shared/setup';
import { InputError, messageOf, OperationError } from '../errors.ts';
import { listGpus } from '../hardware/gpus.ts';
import { installedProgram, markInstalled, programsFolder } from '../programs.ts';
import { readSettings, settingsPath } from '../settings.ts';
import { condaBuilds, installConda } from './conda-forge.ts';
import { installRelease } from './github.ts';
import { verifyProgram } from './inspect.ts';
import type { Job } from './job.ts';
import { detectTarget } from './target.ts';

interface InstallOptions {
  onProgress?: (progress: InstallProgress) => void;
  signal?: AbortSignal;
}

interface Source {
  name: string;
  install: (job: Job) => Promise<string>;
}

/** Tries each source in turn. What was installed before stays in use until the new program has been seen to run. */
export async function install(program: ProgramName, options: InstallOptions = {}): Promise<Installed> {
  const { onProgress = () => {}, signal } = options;
  if (readSettings().programs[program]) {
    throw new InputError(
      `${settingsPath()} names its own ${program}, which would be used instead. Remove programs.${program} first.`,
    );
  }
  const { failure: noGpu } = await listGpus();
  if (noGpu && program === 'llama-server') onProgress({ step: `${noGpu} Choosing a CPU build.`, bytes: null });
  const downloads = join(programsFolder(), 'downloads', program);
  await mkdir(programsFolder(), { recursive: true });
  const failures: string[] = [];
  for (const source of await sourcesOf(program)) {
    const folder = await mkdtemp(join(programsFolder(), `${program}-`));
    try {
      const path = await source.install({ folder, downloads, onProgress, signal });
      onProgress({ step: `Checking that ${program} runs`, bytes: null });
      const version = await verifyProgram(program, path, signal);
      await switchTo(program, path);
      await discard(downloads);
      return { path, version };
    } catch (error) {
      await discard(folder);
      signal?.throwIfAborted();
      const failure = `${source.name}: ${messageOf(error)}`;
      failures.push(failure);
      onProgress({ step: failure, bytes: null });
    }
  }
  const byHand = `To use a build of your own, put it on PATH or name it as programs.${program} in ${settingsPath()}.`;
  throw new OperationError([`Could not install ${program}.`, ...failures, byHand].join('\n'));
}

/** The makers' releases come first: they are newer, and their CPU code is built for each kind of processor. */
async function sourcesOf(program: ProgramName): Promise<Source[]> {
  const api = address(process.env.BAKEOFF_GITHUB_API || 'https://api.github.com');
  const channel = address(process.env.BAKEOFF_CONDA_CHANNEL || 'https://conda.anaconda.org/conda-forge');
  const { platform, arch } = process;
  const target = program === 'llama-server' ? await detectTarget() : { platform, arch, cuda: null };
  const builds = program === 'llama-server' ? condaBuilds(target) : [];
  return [
    { name: 'GitHub', install: (job) => installRelease(job, api, program, target) },
    ...builds.map((build) => ({
      name: `conda-forge (${build})`,
      install: (job: Job) => installConda(job, channel, build, target),
    })),
  ];
}

async function switchTo(program: ProgramName, path: string): Promise<void> {
  const previous = installedProgram(program);
  markInstalled(program, path);
  const [folder] = previous ? relative(programsFolder(), previous).split(sep) : [];
  if (folder?.startsWith(`${program}-`)) await discard(join(programsFolder(), folder));
}

/** Windows refuses to delete a running program. That costs disk space and is no reason to fail. */
async function discard(folder: string): Promise<void> {
  await rm(folder, { recursive: true, force: true }).catch(() => {});
}

function address(url: string): string {
  return url.replace(/\/+$/, '');
}
