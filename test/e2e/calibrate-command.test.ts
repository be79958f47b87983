import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { listCalibrations } from '#engine/calibration/basis';
import { shippedPath } from '#engine/paths';
import { readBakeoff } from '#engine/store/bakeoffs';
import { openStore } from '#engine/store/store';
import type { Calibration } from '#shared/calibration';
import { scratchCli } from '#test/support/cli';
import { lightsSuite } from '#test/support/lights';
import { setEnv, standInNvidiaSmi, standInProgram, gpuRow } from '#test/support/nvidia-smi';
import { programOrSkip } from '#test/support/programs';
import { FIELD, simulatedCard } from '#test/support/simulated-card';

interface Printed {
  models: (Calibration & { disadvantaged: boolean })[];
  fairContext: number | null;
}

function bakeoffOf(names: string[], args: string[] = []) {
  const contestants = names.map((name) => ({ name, gguf: `${name}.gguf`, args }));
  return { runs: 1, contestants, suites: ['./lights.yaml'] };
}

function latestBakeoff(home: string) {
  const store = openStore(home);
  try {
    return readBakeoff(store, 'latest');
  } finally {
    store.close();
  }
}

test('four models share a fair context on a simulated 32 GB card, and a fifth inherits it', async () => {
  const four = ['dense', 'short', 'long', 'longest'];
  const { output, home, loads } = simulatedCard(FIELD, {
    'lights.yaml': lightsSuite(1),
    'four.yaml': bakeoffOf(four),
    'five.yaml': bakeoffOf([...four, 'late']),
  });
  const printed = JSON.parse(await output('calibrate', ...four.map((name) => `${name}.gguf`), '--json')) as Printed;
  expect(printed.models).toMatchObject([
    { ceiling: 32_768, limit: 'memory', disadvantaged: true, loadOnly: false },
    { ceiling: 131_072, limit: 'trained', disadvantaged: false },
    { ceiling: 262_144, limit: 'trained' },
    { ceiling: 524_288, limit: 'trained' },
  ]);
  expect(printed.fairContext).toBe(131_072);
  for (const { name, loads: counted } of printed.models) {
    expect(loads().filter((load) => load.name === name)).toHaveLength(counted);
    expect(counted).toBeLessThanOrEqual(4);
  }

  const calibrating = loads().length;
  await output('run', 'four.yaml');
  const report = await output('run', 'five.yaml', '--into', 'latest');
  const { settings, contestants } = latestBakeoff(home);
  expect(settings.context).toBe(131_072);
  expect(contestants.map(({ configuration }) => configuration?.context)).toEqual([32_768, ...Array(4).fill(131_072)]);
  expect(report).toMatch(/dense \(32,768\) had less/);
  expect(contestants[0]?.notices).toEqual([expect.stringContaining('Memory holds it there')]);
  expect(contestants[0]?.peakMemoryMiB).toBe(22_700 + 8192);
  expect(loads().slice(calibrating)).toHaveLength(5);
}, 60_000);

test('an uncalibrated model that cannot hold the shared context runs at less, unless its own context was set', async () => {
  const contestants = [
    { name: 'shared', gguf: 'dense.gguf' },
    { name: 'fixed', gguf: 'dense.gguf', context: 131_072 },
  ];
  const { output, home, trials } = simulatedCard(FIELD, {
    'lights.yaml': lightsSuite(1),
    'run.yaml': { ...bakeoffOf([]), context: 131_072, contestants },
  });
  await output('run', 'run.yaml');
  const [shared] = latestBakeoff(home).contestants;
  expect(shared?.configuration?.context).toBeLessThan(40_000);
  expect(shared?.notices).toEqual([expect.stringContaining('Memory holds it there')]);
  expect((await trials()).map(({ outcome }) => outcome)).toEqual(['unmeasured', 'fail']);
});

test('a calibration limits slots, and is not used for other flags', async () => {
  const { output, home, loads } = simulatedCard(FIELD, {
    'lights.yaml': lightsSuite(1),
    'wide.yaml': { ...bakeoffOf(['dense'], ['-t', '2']), context: 16_384, concurrency: 4 },
    'other.yaml': bakeoffOf(['dense'], ['-ub', '2048']),
  });
  expect(await output('calibrate', 'dense.gguf', '--skip-fill')).toMatch(/load only.*quantised cache would reach/s);
  await output('run', 'wide.yaml');
  expect(loads().at(-1)).toMatchObject({ cells: 32_768, slots: 2 });
  await output('run', 'other.yaml');
  expect(latestBakeoff(home).settings.context).toBe(9216);
}, 30_000);

test('a calibration goes stale when its weights, build or card change', async () => {
  const { output, home, folder, env } = simulatedCard(FIELD);
  await output('calibrate', 'short.gguf');
  for (const [name, value] of Object.entries(env)) setEnv(name, value);
  const store = openStore(home);
  onTestFinished(() => store.close());
  const stale = async () => (await listCalibrations(store))[0]?.stale;
  expect(await stale()).toEqual([]);
  appendFileSync(join(folder, 'short.gguf'), 'more');
  expect(await stale()).toEqual(['weights']);
  standInProgram('llama-server', 'echo "version: 2 (newer)"');
  expect(await stale()).toEqual(['weights', 'build']);
  standInNvidiaSmi([gpuRow(0, '24564, 0, 24000')]);
  expect(await stale()).toEqual(['weights', 'build', 'hardware']);
}, 30_000);

test.each([
  ['shrunk', { shrinksTo: 20_480 }],
  ['spilled', { spillsAbove: 20_480 }],
  ['failed-at-depth', { diesAbove: 20_480 }],
])(
  'a size that is %s does not count',
  async (verdict, flaw) => {
    const { output } = simulatedCard({ flawed: { ...FIELD.dense, ...flaw } });
    const [model] = (JSON.parse(await output('calibrate', 'flawed.gguf', '--json')) as Printed).models;
    expect(model?.limit).toBe('memory');
    expect(model?.ceiling).toBeLessThanOrEqual(20_480);
    expect(model?.ceiling).toBeGreaterThanOrEqual(0.97 * 20_480);
    expect(model?.probes.map((probe) => probe.verdict)).toContain(verdict);
  },
  30_000,
);

test('a memory limit stands in for a smaller card, and the strict minimum can be chosen', async () => {
  const { bakeoff } = simulatedCard(FIELD);
  const limits = ['--memory-limit', '24576', '--headroom', '512', '--strict', '--json'];
  const { stdout, stderr, exitCode } = await bakeoff(
    'calibrate',
    'dense.gguf',
    'short.gguf',
    'longest.gguf',
    ...limits,
  );
  const { models, fairContext } = JSON.parse(stdout) as Printed;
  expect(models.map(({ ceiling }) => ceiling)).toEqual([4864, 131_072, 0]);
  expect(fairContext).toBe(4864);
  expect([exitCode, stderr]).toEqual([1, expect.stringContaining('longest does not fit in 23.5 GiB')]);
}, 30_000);

test('cancelling leaves no server behind, and a second calibration is refused meanwhile', async () => {
  const { bakeoff, loads } = simulatedCard({ stuck: { ...FIELD.dense, hangs: true } });
  const running = bakeoff('calibrate', 'stuck.gguf');
  await expect.poll(() => loads().length, { timeout: 15_000 }).toBe(1);
  expect((await bakeoff('calibrate', 'stuck.gguf')).stderr).toContain('is using the GPU');
  running.kill('SIGINT');
  expect(await running).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('was cancelled') });
  expect(() => process.kill(loads()[0]!.pid, 0)).toThrow('ESRCH');
}, 30_000);

test('bad input is refused before any load', async () => {
  const { bakeoff, folder, loads } = simulatedCard(FIELD);
  writeFileSync(join(folder, 'page.gguf'), '<html>Sign in</html>');
  for (const [args, said] of [
    [['dense.gguf', 'page.gguf'], 'page.gguf'],
    [['dense.gguf', '--arg=-c', '--arg=4096'], 'Remove -c'],
    [['dense.gguf', '--headroom', '40000'], 'Lower the headroom'],
  ] as const) {
    expect(await bakeoff('calibrate', ...args)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(said) });
  }
  expect(loads()).toEqual([]);
}, 30_000);

test.skipIf(!programOrSkip('llama-server'))(
  'a real llama-server holds a full prompt at the trained length',
  async () => {
    const { output, bakeoff } = scratchCli({}, { CUDA_VISIBLE_DEVICES: '' });
    const tiny = shippedPath('fixtures/models/tiny.gguf');
    const { models } = JSON.parse(await output('calibrate', tiny, '--arg=-t', '--arg=1', '--json')) as Printed;
    expect(models).toMatchObject([
      { ceiling: 4096, limit: 'trained', loads: 1, loadOnly: false, memorySource: 'system' },
    ]);
    expect((await bakeoff('calibrate', tiny, '--arg=--nope')).stderr).toContain('has no argument --nope');
  },
  60_000,
);
