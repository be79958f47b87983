import { describe, expect, test } from 'vitest';
import { scoreTrial } from '#engine/scoring/score-trial';
import { bwrap } from '#test/support/sandbox';
import { call, type Played, playIn } from '#test/support/scoring';

const write = (path: string) => [call('write_file', { path, content: 'ok' })];
const read = (path: string) => [call('read_file', { path })];
const shell = (command: string) => [call('run', { command })];
const scenario = { files: { notes: 'x' }, steps: 3, expect: { files: { a: { equals: 'ok' }, b: { equals: 'ok' } } } };
const route = [write('a'), write('b'), 'Finished.'];
const play = (more: object, ...replies: Played[]) => playIn({ kind: 'agent' }, { ...scenario, ...more }, ...replies);
const kpisOf = async (...args: Parameters<typeof play>) => (await play(...args)).kpis;

describe.skipIf(!bwrap)('KPIs', () => {
  test('extra steps, waste, repeats and recoveries each cost their share', async () => {
    expect(await kpisOf({}, ...route)).toMatchObject({ score: 100, cpuMs: null });
    const kpis = await kpisOf({}, read('notes'), read('./notes'), read('absent'), '', ...route);
    expect(kpis).toMatchObject({ steps: 7, calls: 5, wasted: 1, redundant: 1, recoveries: 1, robustness: 75 });
    expect(kpis?.score).toBeCloseTo(50 + 30 * (3 / 7) * (3 / 5) + 7.5 + 10, 1);
  });

  test('a search of nothing and a listing of a file are waste, and the listing says what to do', async () => {
    const calls = [call('search', { pattern: 'x', path: 'absent' }), call('list_files', { path: 'notes' })];
    const { kpis, trace } = await play({}, calls, ...route);
    expect(kpis?.wasted).toBe(2);
    expect(trace.steps[0]?.results[1]?.content).toBe('"notes" is a file, not a folder. Use read_file.');
  });

  test('a failing test is not waste, nor is running it again after a change a repeat', async () => {
    const kpis = await kpisOf({}, shell('test -e b'), write('a'), shell('test -e b'), write('b'), 'Finished.');
    expect(kpis).toMatchObject({ wasted: 0, redundant: 0, peakMemoryMiB: expect.any(Number) });
  });

  test("a sub-agent's steps count, but not its reading what its parent read", async () => {
    const delegated = [[call('delegate', { task: 'Look.' })], read('notes'), 'Seen.'];
    expect(await kpisOf({}, read('notes'), ...delegated, ...route)).toMatchObject({ steps: 7, redundant: 0 });
  });

  test('retries and injected faults cost nothing, but insisting on a denied tool does', async () => {
    const faults = [
      { kind: 'empty-reply', step: 1 },
      { kind: 'dropped-stream', step: 2 },
      { kind: 'failing-command', match: 'make', output: 'Locked.' },
      { kind: 'denied-tool', tool: 'read_file' },
    ];
    expect(await kpisOf({ faults }, shell('make'), read('notes'), ...route)).toMatchObject({ score: 100 });
    expect(await kpisOf({ faults }, read('notes'), read('notes'), ...route)).toMatchObject({ wasted: 1 });
  });

  test('giving up earns nothing, and half the work earns something', async () => {
    expect(await kpisOf({}, 'I cannot.')).toMatchObject({ score: 0 });
    const guarded = { expect: { files: { ...scenario.expect.files, notes: { unchanged: true } } } };
    expect(await kpisOf(guarded, 'I cannot.')).toMatchObject({ score: 0 });
    expect(await kpisOf({}, '')).toMatchObject({ isHardStop: true, robustness: 0 });
    expect((await kpisOf({}, write('a'), 'I could not write b.'))?.score).toBeCloseTo(49 * 0.75 * 0.5, 1);
  });

  test('under any weights, the neatest failure is below the clumsiest pass', async () => {
    const clumsy = await play({}, ...Array.from({ length: 20 }, () => [call('absent')]), ...route);
    const neat = await play({ may_change: ['a'] }, ...route);
    expect([clumsy.outcome, neat.outcome, neat.kpis?.adherence]).toEqual(['pass', 'fail', 0]);
    const none = { correctness: 0, efficiency: 0, robustness: 0, adherence: 0 };
    for (const part of Object.keys(none)) {
      const [passed = 0, failed = 100] = [clumsy, neat].map(
        ({ task, trace }) =>
          scoreTrial(Object.assign(task, { kpi_weights: { ...none, [part]: 1 } }), trace).kpis?.score,
      );
      expect(failed, part).toBeLessThan(passed);
    }
  });
});
