// Times the results of generated bakeoffs, in the engine and on the screen. They hold no traces, so none can be read.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';
import { median } from 'simple-statistics';
import which from 'which';
import { shippedPath } from '#engine/paths';
import { readCaseGrid } from '#engine/results/read-case-grid';
import { readCosts } from '#engine/results/read-costs';
import { readResults } from '#engine/results/read-results';
import { readBakeoff } from '#engine/store/bakeoffs';
import { openStore, type Store } from '#engine/store/store';
import { listCases } from '#engine/store/suites';
import { insertTrial } from '#engine/store/trials';
import { formatCount, formatDuration } from '#shared/format';
import { generateBakeoff } from './support/large-bakeoff.ts';

const ROUNDS = 5;

function time(work: () => unknown) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

function timeEngine(store: Store, id: string) {
  const bakeoff = readBakeoff(store, id);
  const results = () => time(() => readResults(store, bakeoff));
  const afterTrial = listCases(store, id).slice(0, ROUNDS);
  return {
    'Results, first read': results(),
    'Results, unchanged': results(),
    'Results, after a new trial': median(
      afterTrial.map(({ id: caseId }) => {
        const verdict = { outcome: 'pass', cause: null, summary: '' } as const;
        const place = { contestantId: bakeoff.contestants[0]!.id, caseId, run: bakeoff.settings.runs + 1 };
        store.write(() => insertTrial(store, { ...place, verdict, trace: null }));
        return results();
      }),
    ),
    'A page of the case grid': time(() => readCaseGrid(store, bakeoff, { order: 'most disputed', page: 3 })),
    'Costs, first read': time(() => readCosts(store, bakeoff)),
  };
}

/** From the click on the bakeoff to the frame after its standings are drawn, in a new page of a new engine. */
const OPEN_RESULTS = `new Promise((resolve) => {
  const start = performance.now();
  const look = () => document.querySelector('[aria-label="Standings"] svg a[aria-label*="interval"]')
    ? setTimeout(() => resolve(performance.now() - start)) : requestAnimationFrame(look);
  document.querySelector('main a[href^="/bakeoffs/"]').click();
  look();
})`;

async function timeScreen(home: string, executablePath: string) {
  const browser = await chromium.launch({ executablePath, args: ['--disable-gpu'] });
  const [first, again]: [number[], number[]] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    const engine = spawn(process.execPath, [shippedPath('bin/bakeoff.js'), 'serve', '--port', '0'], {
      env: { ...process.env, BAKEOFF_HOME: home },
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    try {
      const [url] = (await once(createInterface({ input: engine.stdout }), 'line')) as [string];
      const page = await browser.newPage();
      for (const times of [first, again]) {
        await page.goto(url);
        await page.getByRole('link', { name: /made-up trials/ }).waitFor();
        await page.waitForTimeout(500);
        times.push(await page.evaluate<number>(OPEN_RESULTS));
      }
      await page.close();
    } finally {
      engine.kill();
      await once(engine, 'exit');
    }
  }
  await browser.close();
  return { 'Screen drawn, new engine': median(first), 'Screen drawn, page reloaded': median(again) };
}

function show(times: Record<string, number>) {
  for (const [label, ms] of Object.entries(times)) console.log(`  ${label}: ${formatDuration(ms)}`);
}

const browserPath = which.sync('chromium', { nothrow: true });
if (!browserPath) console.log('There is no chromium on PATH, so the screen is not timed.');
for (const trials of [10_000, 100_000, 1_000_000]) {
  const home = mkdtempSync(join(tmpdir(), 'bakeoff-bench-'));
  const store = openStore(home);
  try {
    console.log(`${formatCount(trials)} trials`);
    show(timeEngine(store, generateBakeoff(store, { trials })));
    if (browserPath) show(await timeScreen(home, browserPath));
  } finally {
    store.close();
    rmSync(home, { recursive: true });
  }
}
