import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import type { Candidate } from '#engine/calibration/candidate';
import { fillContext } from '#engine/calibration/fill';
import { nextSize } from '#engine/calibration/next-size';
import type { Prober } from '#engine/calibration/prober';
import { findCeiling } from '#engine/calibration/search';
import { serverProber } from '#engine/calibration/server-prober';
import { readMemory } from '#engine/hardware/memory';
import { readModel } from '#engine/models/read-model';
import { shippedPath } from '#engine/paths';
import { explainLoadFailure } from '#engine/serving/llama-log';
import { ServerLost } from '#engine/serving/server';
import { fairContext } from '#shared/fair-context';
import { loopbackServer } from '#test/support/file-server';
import { setEnv } from '#test/support/nvidia-smi';

const ratio = (min: number, max: number) => fc.integer({ min: min * 1000, max: max * 1000 }).map((n) => n / 1000);

const machines = fc.record({
  cardMiB: fc.constantFrom(8000, 12_000, 16_000, 24_000, 32_000, 48_000, 96_000),
  headroomMiB: fc.constantFrom(0, 256, 1024),
  weightsShare: ratio(0.1, 0.85),
  kibPerToken: fc.integer({ min: 4, max: 400 }),
  longest: fc.constantFrom(32_768, 40_960, 131_072, 262_144, 1_048_576),
  fillMiB: fc.integer({ min: 0, max: 200 }),
  /** The fill's own growth, as a share of the cache. */
  fillShare: ratio(0, 0.1),
  /** The prediction's cost of a token is out by up to five times, either way. */
  slopeError: ratio(-1, 1).map((power) => 5 ** power),
  weightsError: ratio(0.6, 1.5),
  noiseMiB: fc.array(fc.integer({ min: -2, max: 2 }), { minLength: 8, maxLength: 8 }),
});
type Machine = typeof machines extends fc.Arbitrary<infer Value> ? Value : never;

/** Searches a simulated card, and finds its true ceiling by trying every step. */
async function searchOn(machine: Machine, flaw: { above: number; kind: 'dies' | 'slows' | 'capped' } | null = null) {
  const { cardMiB, longest, kibPerToken } = machine;
  const budgetMiB = cardMiB - machine.headroomMiB;
  const weightsMiB = cardMiB * machine.weightsShare;
  const cacheMiB = (context: number) => (context * kibPerToken) / 1024;
  const peakMiB = (context: number) => weightsMiB + cacheMiB(context) * (1 + machine.fillShare) + machine.fillMiB;
  let readings = 0;
  const read = (mebibytes: number) => Math.round(mebibytes + machine.noiseMiB[readings++ % 8]!);
  const prober: Prober = async (context) => {
    const loadedMiB = weightsMiB + cacheMiB(context);
    if (loadedMiB > cardMiB) return { verdict: 'out-of-memory', detail: null };
    const kind = flaw && context > flaw.above ? flaw.kind : null;
    const dies = peakMiB(context) > cardMiB || kind === 'dies';
    return {
      given: kind === 'capped' ? flaw!.above : context,
      trainedContext: flaw?.kind === 'capped' ? flaw.above : longest,
      missingLayers: 0,
      usedMiB: read(loadedMiB),
      fill: async () => ({
        ending: dies ? { verdict: 'failed-at-depth', detail: null } : 'filled',
        peakMiB: dies ? 0 : read(peakMiB(context)),
        earlyTokensPerSecond: kind === 'slows' ? 200 : 3000,
      }),
      unload: async () => {},
    };
  };
  const predictMiB = (context: number) => weightsMiB * machine.weightsError + cacheMiB(context) * machine.slopeError;
  const found = await findCeiling(prober, { budgetMiB, longest, predictMiB, isOnGpu: true, shouldFill: () => true });
  let truth = 0;
  while (truth < Math.min(longest, flaw?.above ?? Infinity) && peakMiB(truth + 256) <= budgetMiB) truth += 256;
  return { ...found, truth, overMiB: peakMiB(found.ceiling) - budgetMiB, roomMiB: budgetMiB - peakMiB(0) };
}

describe('the search', () => {
  test('comes within 3% or one step, nearly always in at most 4 loads, with predictions far off', async () => {
    const sample = fc.sample(machines, { numRuns: 20_000, unbiased: true });
    const all = await Promise.all(sample.map(async (machine) => ({ machine, ...(await searchOn(machine)) })));
    // With less to spare, 3% is within the error of a reading.
    const searches = all.filter(({ roomMiB }) => roomMiB >= 500);
    expect(searches.length).toBeGreaterThan(19_000);
    expect(searches.filter(({ ceiling, overMiB }) => ceiling % 256 !== 0 || overMiB > 2.5)).toEqual([]);
    expect(searches.filter(({ ceiling, truth }) => ceiling < Math.min(0.97 * truth, truth - 256))).toEqual([]);
    expect(
      searches.filter(({ ceiling, limit, machine }) => (limit === 'trained') !== (ceiling === machine.longest)),
    ).toEqual([]);
    expect(searches.filter(({ loads }) => loads > 4).length / searches.length).toBeLessThan(0.001);
    expect(searches.filter(({ loads }) => loads > 6)).toEqual([]);
  });

  test('finds a wall that memory readings do not show', async () => {
    const flaws = fc.record({
      above: fc.integer({ min: 17, max: 127 }).map((steps) => steps * 256),
      kind: fc.constantFrom('dies' as const, 'capped' as const),
    });
    const property = fc.asyncProperty(machines, flaws, async (machine, flaw) => {
      const { ceiling, truth, loads } = await searchOn(machine, flaw);
      expect(ceiling).toBeLessThanOrEqual(flaw.above);
      expect(ceiling).toBeGreaterThanOrEqual(Math.min(0.97 * truth, truth - 256));
      expect(loads).toBeLessThanOrEqual(18);
    });
    await fc.assert(property, { numRuns: 500 });
  });

  const plain: Machine = {
    cardMiB: 32_000,
    headroomMiB: 1024,
    weightsShare: 0.6,
    kibPerToken: 128,
    longest: 131_072,
    fillMiB: 0,
    fillShare: 0,
    slopeError: 1,
    weightsError: 1,
    noiseMiB: Array(8).fill(0),
  };

  test.each([64, 128, 256, 512])(
    'needs 4 loads at %i KiB a token, though the header says next to none',
    async (kibPerToken) => {
      const machine = { ...plain, kibPerToken, longest: 262_144, slopeError: 0.01, weightsError: 0.01 };
      const { ceiling, truth, loads } = await searchOn(machine);
      expect(ceiling / truth).toBeGreaterThan(0.97);
      expect(loads).toBeLessThanOrEqual(4);
    },
  );

  test('takes a collapse in speed for a spill', async () => {
    const { ceiling, probes } = await searchOn(plain, { above: 65_536, kind: 'slows' });
    expect(ceiling / 65_536).toBeGreaterThan(0.97);
    expect(ceiling).toBeLessThanOrEqual(65_536);
    expect(probes.map(({ verdict }) => verdict)).toContain('spilled');
  });

  test('believes the server over the header about the trained length', async () => {
    expect(await searchOn(plain, { above: 8192, kind: 'capped' })).toMatchObject({ ceiling: 8192, limit: 'trained' });
  });

  test('does not leap on two readings that differ only by noise', () => {
    const fits = (context: number) =>
      ({
        context,
        given: context,
        verdict: 'fits',
        loadedMiB: 424,
        usedMiB: 424,
        isFilled: true,
        detail: null,
      }) as const;
    const space = { budgetMiB: 430, longest: 8192, predictMiB: (context: number) => 240 + context / 40 };
    expect(nextSize(space, [fits(512), fits(768)])).toBe(1024);
  });

  test('gives 0 for weights that do not fit', async () => {
    expect(await searchOn({ ...plain, weightsShare: 1.2 })).toMatchObject({ ceiling: 0, limit: 'memory', loads: 2 });
  });
});

test('on system memory, a size that could exhaust it is never loaded', async () => {
  setEnv('CUDA_VISIBLE_DEVICES', '');
  const [baseline, launch, { signal }] = [await readMemory(), vi.fn<Candidate['launch']>(), new AbortController()];
  const model = await readModel(shippedPath('fixtures/models/tiny.gguf'));
  const candidate = { name: 'huge', path: model.path, model, program: '', args: [], base: '.', launch };
  const prober = serverProber(candidate, { baseline, predictMiB: () => baseline.totalMiB, signal, skipFill: signal });
  expect(await prober(4096)).toMatchObject({ verdict: 'over-budget' });
  expect(launch).not.toHaveBeenCalled();
});

test.each([
  ['hung', 'data: {"prompt_progress":{"processed":0,"time_ms":0}}\n\n', false],
  ['failed-at-depth', 'data: {"prompt_progress":{"processed":512,"time_ms":9}}\n\n', true],
  ['failed-at-depth', '{"error":{"code":500,"message":"Compute error."}}', true],
  ['failed-at-depth', 'data: {"stop":true,"tokens_evaluated":512}\n\n', true],
])('a fill is %s after %j', async (verdict, reply, ends) => {
  const { url } = await loopbackServer((_request, response) => void response[ends ? 'end' : 'write'](reply));
  const request = {
    context: 1024,
    patienceMs: ends ? 5000 : 100,
    signal: new AbortController().signal,
    onProgress() {},
  };
  expect((await fillContext({ url, key: null }, request)).ending).toMatchObject({ verdict });
});

test.each([
  ['filled', 200, { content: 'hi', tokens_evaluated: 992 }],
  [{ verdict: 'failed-at-depth' }, 200, { content: 'hi', tokens_evaluated: 512 }],
  [{ verdict: 'failed-at-depth' }, 500, { message: 'Compute error.' }],
  ['skipped', 404, { error: { message: 'File Not Found' } }],
])('a fill is %j after a whole reply with status %i', async (ending, status, body) => {
  const { url } = await loopbackServer(
    (_request, response) =>
      void response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body, null, 2)),
  );
  const request = { context: 1024, patienceMs: 5000, signal: new AbortController().signal, onProgress() {} };
  expect(await fillContext({ url, key: null }, request)).toMatchObject({ ending });
});

test('a first load that fails in unknown words is tried smaller, once', async () => {
  setEnv('CUDA_VISIBLE_DEVICES', '');
  const [baseline, { signal }] = [await readMemory(), new AbortController()];
  const model = await readModel(shippedPath('fixtures/models/tiny.gguf'));
  const launch = () => Promise.reject(new ServerLost(explainLoadFailure(['no room on device'], 'exit status 1')));
  const candidate = { name: 'odd', path: model.path, model, program: '', args: [], base: '.', launch };
  const prober = serverProber(candidate, { baseline, predictMiB: () => 1, signal, skipFill: signal });
  expect(await prober(131_072)).toMatchObject({ verdict: 'out-of-memory' });
  await expect(prober(4096)).rejects.toThrow('exit status 1');
});

test.each([
  ['32768m 131072t 262144t 524288t', 131_072],
  ['8192t 131072t 262144t', 8192],
  ['98304m 131072t 262144t', 98_304],
  ['8192m 32768m 131072t 131072t', 131_072],
  ['16384m 16384m 16384m 131072t', 16_384],
  ['0m 65536m', 65_536],
  ['0m', null],
])('the fair context of %s is %s', (group, fair) => {
  const models = group
    .split(' ')
    .map((each) => ({ ceiling: parseInt(each), limit: each.endsWith('m') ? 'memory' : 'trained' }) as const);
  expect(fairContext(models)).toBe(fair);
  expect(fairContext(models.reverse())).toBe(fair);
});
