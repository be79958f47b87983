import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import AdmZip from 'adm-zip';
import { execa } from 'execa';
import { create } from 'tar';
import { describe, expect, it } from 'vitest';
import { InputError } from '#engine/errors';
import { findProgram } from '#engine/programs';
import { readSettings, writeSettings } from '#engine/settings';
import { install } from '#engine/setup/install';
import type { InstallProgress } from '#shared/setup';
import { loopbackServer, serveFiles, sha256Of } from '#test/support/file-server';
import { scratchFolder } from '#test/support/folders';
import { gpuRow, setEnv, standInNvidiaSmi } from '#test/support/nvidia-smi';
import { programOrSkip } from '#test/support/programs';
import { bareMachine, standInLlamaServer } from '#test/support/setup';

const CPU_ASSET = `llama-b7-bin-ubuntu-${process.arch}.tar.gz`;

function tarball(files: Record<string, string>) {
  return create({ cwd: scratchFolder(files), gzip: true, sync: true }, Object.keys(files)).read()!;
}

function cpuBuild(version: string) {
  return { [CPU_ASSET]: tarball({ 'llama-b7/llama-server': standInLlamaServer({ version }) }) };
}

/** A loopback stand-in for GitHub and conda-forge. Releases go newest first. */
async function standInHosts() {
  const files: Record<string, string | Uint8Array> = {};
  const { url, requests } = await loopbackServer(serveFiles(files));
  setEnv('BAKEOFF_GITHUB_API', url);
  setEnv('BAKEOFF_CONDA_CHANNEL', `${url}/channel/`);
  const publish = (releases: Record<string, Uint8Array>[], repository = 'ggml-org/llama.cpp') => {
    const listed = releases.map((release) => ({
      assets: Object.entries(release).map(([name, bytes]) => {
        files[`/${name}`] = bytes;
        return {
          name,
          size: bytes.length,
          digest: `sha256:${sha256Of(bytes)}`,
          browser_download_url: `${url}/${name}`,
        };
      }),
    }));
    files[`/repos/${repository}/releases`] = JSON.stringify(listed);
  };
  return { files, requests, publish };
}

describe.runIf(process.platform === 'linux')('install', () => {
  it('takes the newest release that has a build, and replaces the one before', async () => {
    const programs = join(bareMachine(), 'programs');
    const { publish } = await standInHosts();
    publish([{ 'nightly-tag.txt': Buffer.from('b7') }, cpuBuild('7')]);
    const progress: InstallProgress[] = [];
    const first = await install('llama-server', { onProgress: (update) => progress.push(update) });
    expect(first).toEqual({ version: '7', path: findProgram('llama-server') });
    expect(progress.some(({ bytes }) => bytes && bytes.done === bytes.total)).toBe(true);

    publish([cpuBuild('8')]);
    expect(await install('llama-server')).toEqual({ version: '8', path: findProgram('llama-server') });
    expect(existsSync(first.path)).toBe(false);
    expect(readdirSync(join(programs, 'downloads'))).toEqual([]);
  });

  it('keeps the working program when the new one is damaged, does not run or is cancelled', async () => {
    const programs = join(bareMachine(), 'programs');
    const { files, publish } = await standInHosts();
    publish([cpuBuild('7')]);
    const { path } = await install('llama-server');
    const before = readdirSync(programs);

    files[`/${CPU_ASSET}`] = cpuBuild('other')[CPU_ASSET]!;
    await expect(install('llama-server')).rejects.toThrow(/GitHub: .*failed its checksum.*\nconda-forge.*404/);

    publish([{ [CPU_ASSET]: tarball({ 'llama-server': '#!/bin/sh\necho "GLIBC_2.38 not found" >&2; exit 1' }) }]);
    await expect(install('llama-server')).rejects.toThrow('does not run: GLIBC_2.38 not found');

    publish([cpuBuild('8')]);
    const cancel = new AbortController();
    const onProgress = ({ step }: InstallProgress) => step === 'Unpacking' && cancel.abort();
    await expect(install('llama-server', { onProgress, signal: cancel.signal })).rejects.toThrow('aborted');

    expect(findProgram('llama-server')).toBe(path);
    expect(readdirSync(programs)).toEqual(before);
  });

  it('puts the CUDA libraries beside a CUDA build, from a zip or a tarball', async () => {
    bareMachine();
    standInNvidiaSmi([gpuRow(0, '8000, 0, 7900')]);
    const build = `llama-b7-bin-ubuntu-cuda-12.8-${process.arch}`;
    const zip = new AdmZip();
    zip.addFile('build/bin/llama-server', Buffer.from(standInLlamaServer({ device: 'CUDA0: Simulated GPU' })));
    const libraries = tarball({ 'cudart/libcudart.so.12': 'library' });
    const { publish } = await standInHosts();
    publish([{ ...cpuBuild('7'), [`${build}.zip`]: zip.toBuffer(), [`cudart-${build}.tar.gz`]: libraries }]);
    const { path } = await install('llama-server');
    expect(readdirSync(dirname(path))).toEqual(['libcudart.so.12', 'llama-server']);
  });

  it('refuses at once where the driver is too old, or settings would hide the result', async () => {
    bareMachine();
    const { requests } = await standInHosts();
    standInNvidiaSmi([gpuRow(0, '8000, 0, 7900', 'Simulated GPU', '470.256.02')]);
    await expect(install('llama-server')).rejects.toThrow('driver 470.256.02 is too old');
    writeSettings({ ...readSettings(), programs: { 'llama-server': '/opt/mine' } });
    await expect(install('llama-server')).rejects.toThrow(InputError);
    expect(requests).toEqual([]);
  });

  it('never runs a micromamba whose checksum is wrong', async () => {
    bareMachine();
    const { url } = await loopbackServer((_request, response) => void response.end('[]'));
    setEnv('BAKEOFF_GITHUB_API', url);
    setEnv('BAKEOFF_CONDA_CHANNEL', url);
    await expect(install('llama-server')).rejects.toThrow(/micromamba.* failed its checksum/);
  });

  it.runIf(programOrSkip('micromamba') && programOrSkip('bzip2'))(
    'falls to conda-forge when GitHub fails',
    async () => {
      const index = { name: 'llama.cpp', version: '9', build: 'cpu_0', build_number: 0, depends: [], subdir: 'noarch' };
      const folder = scratchFolder({
        'bin/llama-server': standInLlamaServer({ version: '9' }),
        'info/index.json': JSON.stringify(index),
        'info/files': 'bin/llama-server\n',
      });
      const archive = execFileSync('tar', ['-cj', 'bin', 'info'], { cwd: folder });
      const name = 'llama.cpp-9-cpu_0.tar.bz2';
      bareMachine('micromamba');
      const { files } = await standInHosts();
      const packages = { [name]: { ...index, size: archive.length, sha256: sha256Of(archive) } };
      files['/channel/noarch/repodata.json'] = JSON.stringify({ packages });
      files[`/channel/noarch/${name}`] = archive;
      expect(await install('llama-server')).toEqual({ version: '9', path: findProgram('llama-server') });
    },
  );

  it('installs both programs from the command line, and then does nothing', async () => {
    bareMachine();
    const { publish, requests } = await standInHosts();
    const swapAsset = `llama-swap_252_linux_${process.arch.replace('x64', 'amd64')}.tar.gz`;
    publish([cpuBuild('7')]);
    publish([{ [swapAsset]: tarball({ 'llama-swap': '#!/bin/sh\necho version: 252' }) }], 'mostlygeek/llama-swap');
    const bakeoff = (...args: string[]) => execa(process.execPath, ['bin/bakeoff.js', ...args], { reject: false });

    expect(await bakeoff('doctor')).toMatchObject({
      exitCode: 1,
      stdout: expect.stringContaining('Run `bakeoff setup`'),
    });
    const first = await bakeoff('setup', '--llama-swap');
    expect(first.stdout).toMatch(/^Installed llama-server: 7 .*\nInstalled llama-swap: 252 /);
    expect(first.stderr).toContain(`Downloading ${CPU_ASSET}`);

    requests.length = 0;
    expect((await bakeoff('setup')).stdout).toContain('llama-server is ready');
    expect(requests).toEqual([]);
    const doctor = await bakeoff('doctor', '--json');
    expect(doctor.exitCode).toBe(0);
    expect(JSON.parse(doctor.stdout).checks).toContainEqual(
      expect.objectContaining({ name: 'llama-swap', status: 'ok' }),
    );
  });
});
