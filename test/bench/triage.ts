// The triage screen in a real browser: moving through a bakeoff of 100,000 trials, and scrubbing a very long one.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium, type Page } from 'playwright-core';
import { quantile } from 'simple-statistics';
import { saveContestant } from '#engine/store/contestants';
import { openStore, type Store } from '#engine/store/store';
import { listCases } from '#engine/store/suites';
import { countTrials, readTrial } from '#engine/store/trial-queries';
import { insertTrial } from '#engine/store/trials';
import { refreshSuggestions } from '#engine/triage/refresh';
import { formatDuration } from '#shared/format';
import { programOrSkip } from '#test/support/programs';
import { generateBakeoff } from './support/large-bakeoff.ts';

const PRESSES = 60;
const STEPS = 500;
/** About as fast as a person can tag. */
const PAUSE_MS = 150;

async function timed(label: string, work: () => unknown) {
  const start = performance.now();
  await work();
  console.log(`${label}: ${formatDuration(performance.now() - start)}`);
}

/** A trial of 500 steps, one of which has a tool result of 1 MB. */
function addLongTrial(store: Store, bakeoff: string) {
  const trace = readTrial(store, 1).trace!;
  const first = trace.steps[0]!;
  const resultOf = (index: number) =>
    index === STEPS / 2 ? 'A line of a long log.\n'.repeat(48_000) : `Result ${index}`;
  const steps = Array.from({ length: STEPS }, (_, index) => ({
    ...first,
    added: index === 0 ? first.added : [{ role: 'tool' as const, content: resultOf(index - 1) }],
    results: [{ callId: 'call-1', content: resultOf(index), isError: index % 40 === 0, changes: [] }],
  }));
  const place = {
    contestantId: saveContestant(store, bakeoff, 'long', null),
    caseId: listCases(store, bakeoff)[0]!.id,
    run: 1,
  };
  const verdict = { outcome: 'fail', cause: 'step-limit', summary: 'A made-up failure.' } as const;
  return store.write(() => insertTrial(store, { ...place, verdict, trace: { ...trace, steps } }));
}

/** From each key going down until the frame in which the text of `selector` has changed has been drawn. */
async function timeKey(page: Page, label: string, key: string, selector: string) {
  const times: number[] = [];
  for (let press = 0; press < PRESSES; press++) {
    await page.evaluate(`{
      const read = () => document.querySelector(${JSON.stringify(selector)}).textContent;
      const before = read();
      window.drawn = new Promise((resolve) => addEventListener('keydown', ({ timeStamp }) => {
        const look = () => read() === before ? requestAnimationFrame(look) : setTimeout(() => resolve(performance.now() - timeStamp));
        requestAnimationFrame(look);
      }, { once: true, capture: true }));
      undefined;
    }`);
    await page.keyboard.press(key);
    times.push(await page.evaluate<number>('window.drawn'));
    await page.waitForTimeout(PAUSE_MS);
  }
  console.log(
    `${label}: median ${formatDuration(quantile(times, 0.5))}, 95th percentile ${formatDuration(quantile(times, 0.95))}`,
  );
}

const home = mkdtempSync(join(tmpdir(), 'bakeoff-bench-'));
const store = openStore(home);
const id = generateBakeoff(store, { trials: 100_000, traces: true });
const long = addLongTrial(store, id);
await timed('Suggestions for 100,000 trials', () => refreshSuggestions(store, id));
await timed('Search of 100,000 trials', () => countTrials(store, id, { search: 'attic room' }));
store.close();

const engine = spawn(process.execPath, ['bin/bakeoff.js', 'serve', '--port', '0'], {
  env: { ...process.env, BAKEOFF_HOME: home },
  stdio: ['ignore', 'pipe', 'ignore'],
});
const [url] = (await once(createInterface({ input: engine.stdout }), 'line')) as [string];
const browser = await chromium.launch({
  executablePath: programOrSkip('chromium', 'chromium-browser', 'google-chrome')!,
  args: ['--disable-gpu'],
});
try {
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 }, baseURL: url });
  await page.goto(url);
  await timed('Opening the queue', async () => {
    await page.goto(`/bakeoffs/${id}/triage`);
    await page.getByRole('slider').waitFor();
  });
  console.log(await page.getByLabel('Progress').textContent());
  await timeKey(page, 'Next trial', 'j', 'article header');
  await timeKey(page, 'Tag and next trial', 'm', 'article header');
  for (const view of ['messages', 'raw']) {
    await page.goto(`/bakeoffs/${id}/triage?trial=${long}&step=${(STEPS - PRESSES) / 2}&view=${view}`);
    await page.getByRole('slider').waitFor();
    await timeKey(page, `Next of ${STEPS} steps, past a 1 MB result (${view})`, 'ArrowRight', 'article output');
  }
} finally {
  await browser.close();
  engine.kill();
  await once(engine, 'exit');
  rmSync(home, { recursive: true });
}
