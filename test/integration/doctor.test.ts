import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readSettings, writeSettings } from '#engine/settings';
import { runDoctor } from '#engine/setup/doctor';
import { gpuRow, standInNvidiaSmi, standInProgram } from '#test/support/nvidia-smi';
import { programOrSkip } from '#test/support/programs';
import { bareMachine, standInLlamaServer } from '#test/support/setup';

const card = gpuRow(0, '24576, 9000, 15000');

async function expectCheck(name: string, status: string, found: string, fix = '') {
  const check = (await runDoctor()).find((candidate) => candidate.name === name);
  expect(check).toMatchObject({ status, found: expect.stringContaining(found) });
  expect(check?.fix ?? '').toContain(fix);
}

it.runIf(programOrSkip('llama-server'))('finds no problem with a real llama-server', async () => {
  bareMachine('llama-server');
  expect((await runDoctor()).filter((check) => check.status === 'problem')).toEqual([]);
});

it('needs llama-server, but not llama-swap or a GPU', async () => {
  bareMachine();
  await expectCheck('llama-server', 'problem', 'Not found', 'bakeoff setup');
  await expectCheck('llama-swap', 'warning', 'Not found', '--llama-swap');
  await expectCheck('GPU', 'warning', 'system memory');
});

it.each([
  ['BLAS: MKL', 'problem', 'CPU-only build'],
  ['Vulkan0: Intel UHD Graphics', 'problem', 'cannot use the Simulated GPU'],
  ['CUDA0: Simulated GPU', 'ok', '1 (abc)'],
])('judges a build that lists %s on a machine with a card', async (device, status, found) => {
  bareMachine();
  standInNvidiaSmi([card]);
  standInProgram('llama-server', standInLlamaServer({ device }));
  await expectCheck('llama-server', status, found);
});

it('names a missing flag, though a longer one starts the same', async () => {
  bareMachine();
  standInProgram('llama-server', standInLlamaServer({ without: '--fit' }));
  await expectCheck('llama-server', 'problem', 'lacks --fit.', 'bakeoff setup');
});

it('says how a build crashes', async () => {
  bareMachine();
  standInProgram('llama-server', 'kill -ILL $$');
  await expectCheck('llama-server', 'problem', 'does not run: Invalid machine instruction');
});

it('names the card, its driver and what holds its memory', async () => {
  bareMachine();
  standInNvidiaSmi([card], ['41, GPU-00ab-cd, 8192, /usr/bin/ollama']);
  await expectCheck('GPU', 'ok', 'Simulated GPU (14.6 GiB of 24.0 GiB free), driver 580.65.06');
  await expectCheck('GPU in use', 'warning', 'ollama (pid 41, 8.0 GiB)');
});

it('reports a broken driver', async () => {
  bareMachine();
  standInProgram('nvidia-smi', 'echo "Failed to initialize NVML: Driver/library version mismatch"; exit 18');
  await expectCheck('GPU', 'problem', 'version mismatch', 'Restart');
});

it('points at settings that name a missing program', async () => {
  const home = bareMachine();
  writeSettings({ ...readSettings(), programs: { 'llama-server': join(home, 'gone') } });
  await expectCheck('llama-server', 'problem', 'is not a program', 'settings.json');
});

it('reports broken settings', async () => {
  const home = bareMachine();
  mkdirSync(home);
  writeFileSync(join(home, 'settings.json'), '{');
  await expectCheck('Settings', 'problem', 'Correct the file');
});

it('reports a data folder that cannot be written', async () => {
  writeFileSync(bareMachine(), '');
  await expectCheck('Data folder', 'problem', 'Cannot write', 'BAKEOFF_HOME');
});

it('says what to install when there is no sandbox', async () => {
  bareMachine();
  await expectCheck('Sandbox', 'warning', 'No sandbox is installed.', 'Docker');
});

it.runIf(programOrSkip('bwrap'))('names the sandbox that works', async () => {
  bareMachine('bwrap');
  await expectCheck('Sandbox', 'ok', 'bubblewrap');
});
