import { readdirSync, readFileSync } from 'node:fs';
import { execa } from 'execa';
import { median } from 'simple-statistics';
import { expect, test } from 'vitest';
import { browserPath, openApp } from '#test/support/browser';
import { scratchCli } from '#test/support/cli';
import { lightsSuite, switchLight } from '#test/support/lights';
import { scriptedServer } from '#test/support/scripted-server';
import { column, expectSound, isLong } from './harness.ts';

const [CONTESTANTS, CASES, RUNS] = [4, 500, 50];
const TRIALS = CONTESTANTS * CASES * RUNS;
const SAMPLES = 40;

function megabytes(pid: number, field: string) {
  const kibibytes = new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1];
  return Math.round((Number(kibibytes) * 1024) / 1e6);
}

test.runIf(isLong && process.platform === 'linux' && browserPath)(
  'nothing grows over 100,000 trials with the window on live results',
  { timeout: 3_600_000 },
  async () => {
    let served = 0;
    const server = await scriptedServer((asked) => {
      server.requests.length = 0;
      return ++served % 5 === 0 ? `I would rather not, for reason ${served}.` : switchLight(asked);
    });
    const { home, folder } = scratchCli({ 's.yaml': lightsSuite(CASES) });
    const { page, pid } = await openApp(home);
    const contestants = Array.from({ length: CONTESTANTS }, (_, index) => ({ name: `m${index}`, url: server.url }));
    const file = { runs: RUNS, concurrency: 32, contestants, suites: ['./s.yaml'] };
    expect((await page.request.post('/api/runs.start', { data: { file, base: folder } })).status()).toBe(200);
    await page.goto(`/bakeoffs/${column<string>(home, 'SELECT id FROM bakeoffs')[0]}/results`);

    const devtools = await page.context().newCDPSession(page);
    const measure = async () => {
      await devtools.send('HeapProfiler.collectGarbage');
      const { nodes, jsEventListeners } = await devtools.send('Memory.getDOMCounters');
      const children = await execa('pgrep', ['-P', String(pid)], { reject: false, lines: true });
      return {
        trials: served,
        engineMB: megabytes(pid, 'VmRSS'),
        handles: readdirSync(`/proc/${pid}/fd`).length,
        processes: children.stdout.length,
        pageMB: Math.round((await devtools.send('Runtime.getHeapUsage')).usedSize / 1e5) / 10,
        nodes,
        listeners: jsEventListeners,
      };
    };
    const samples: Awaited<ReturnType<typeof measure>>[] = [];
    for (let index = 1; index <= SAMPLES; index++) {
      await expect.poll(() => served, { timeout: 600_000 }).toBeGreaterThan(((index - 0.5) * TRIALS) / SAMPLES);
      samples.push(await measure());
      console.log(JSON.stringify(samples.at(-1)));
    }
    await expect.poll(() => column(home, 'SELECT state FROM bakeoffs'), { timeout: 600_000 }).toEqual(['finished']);
    await page.getByText('m3').first().waitFor();
    expect(column(home, 'SELECT sum(passed + failed) FROM contestants')).toEqual([TRIALS]);
    expectSound(home);

    // The first quarter warms up. The page draws more as each contestant enters, so it gets more room.
    const quarter = (index: number, name: keyof (typeof samples)[number]) =>
      median(samples.slice((index * SAMPLES) / 4, ((index + 1) * SAMPLES) / 4).map((sample) => sample[name]));
    const allowed = { engineMB: 1.15, handles: 1.15, processes: 1, pageMB: 1.5, nodes: 2, listeners: 2 } as const;
    for (const [name, ratio] of Object.entries(allowed) as [keyof typeof allowed, number][]) {
      console.log(`${name} by quarter: ${[0, 1, 2, 3].map((index) => quarter(index, name)).join(', ')}`);
      expect.soft(quarter(3, name), name).toBeLessThanOrEqual(ratio * quarter(1, name));
    }
    const peakMB = megabytes(pid, 'VmHWM');
    console.log(`The engine's peak was ${peakMB} MB.`);
    expect(peakMB).toBeLessThan(300);
  },
);
