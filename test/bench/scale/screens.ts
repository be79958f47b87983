import { type Browser, chromium, type Page } from 'playwright-core';
import { openStore } from '#engine/store/store';
import { programOrSkip } from '#test/support/programs';
import { inFreshFolder } from '../peers/measure.ts';
import { generateBakeoff } from '../support/large-bakeoff.ts';
import type { Subject } from './data.ts';
import { withEngine } from './engine.ts';
import type { Figures } from './figures.ts';
import { cpuClockOf, PRESSES, timeKey, timeOpening } from './frames.ts';
import { addLongTrial, STEPS } from './long-trial.ts';

const BAKEOFFS = 'main a[href^="/bakeoffs/"]';
/** The page fetches its other chunks as it starts, and a person takes longer than this to click. */
const SETTLE_MS = 250;

export async function withBrowser<Result>(work: (browser: Browser) => Promise<Result>) {
  const browser = await chromium.launch({ executablePath: programOrSkip('chromium')!, args: ['--disable-gpu'] });
  return work(browser).finally(() => browser.close());
}

type Open = (label: string, path: string, selector: string) => Promise<void>;

/** A new page on a new engine, showing the list of bakeoffs. */
async function visit(
  browser: Browser,
  home: string,
  figures: Figures,
  work: (open: Open, page: Page) => Promise<void>,
) {
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
  const start = performance.now();
  await withEngine(home, async (engine) => {
    const pageCpuMs = await cpuClockOf(page);
    const cpuMs = async () => engine.cpuMs() + (await pageCpuMs());
    await page.goto(engine.url);
    await timeOpening(page, '/', BAKEOFFS);
    figures['Engine started, bakeoffs listed'] ??= { wallMs: performance.now() - start, cpuMs: await cpuMs() };
    await page.waitForTimeout(SETTLE_MS);
    await work(async (label, path, selector) => {
      const before = await cpuMs();
      figures[label] = { wallMs: await timeOpening(page, path, selector), cpuMs: (await cpuMs()) - before };
    }, page);
  });
  await page.close();
}

export async function timeScreens(browser: Browser, { home, shape, trials, id, a, b }: Subject) {
  const figures: Figures = {};
  const at = `/bakeoffs/${id}`;
  await visit(browser, home, figures, async (open) => {
    await open('Results', at, '[aria-label="Standings"] svg a[aria-label*="interval"]');
    // A small bakeoff has too few tags to have one.
    if (trials > 1000) await open('then its clean view', at, '[aria-label="Clean view"]');
    await open('then Consistency', `${at}/results?view=runs`, '[aria-label="Consistency"] table');
    await open('then Cost', `${at}/results?view=cost`, 'section[aria-label="Cost"] table');
    if (shape === 'deep') await open('then Agents', `${at}/results?view=agents`, 'main table');
    await open('then Failures', `${at}/results?view=failures`, 'main svg a');
    await open('then Cases', `${at}/results?view=cases`, '[aria-label="Every trial"] svg a');
    await open('then Figures', `${at}/results?view=figures`, '[aria-label="Pairs"] table');
    await open('then Compare', `/compare?${new URLSearchParams({ a, b }).toString()}`, '[aria-label="Verdict"]');
  });
  // These two share nothing that the engine remembers.
  await visit(browser, home, figures, async (open, page) => {
    await open('Trials', `${at}/trials`, 'ul[aria-label="Trials"] li');
    await open('Logs', `${at}/logs`, '[role="log"] [data-index]');
    await open('Trials, searched', `${at}/trials?search=failure+room`, 'ul[aria-label="Trials"] li');
    await open('Triage', `${at}/triage`, 'article header');
    figures['Next trial'] = await timeKey(page, 'j', 'article header');
  });
  return figures;
}

/** Screens and keys whose time depends on something other than the number of trials. */
export function timeOtherScreens(browser: Browser) {
  return inFreshFolder(async (home) => {
    const store = openStore(home);
    const id = generateBakeoff(store, { trials: 1000, traces: true });
    const long = addLongTrial(store, id);
    store.close();
    const figures: Figures = {};
    await visit(browser, home, figures, async (open, page) => {
      await open('New bakeoff', '/new', 'fieldset[aria-label]');
      await open('Triage', `/bakeoffs/${id}/triage`, 'article header');
      figures['Tag and next trial'] = await timeKey(page, 'm', 'article header');
      const path = `/bakeoffs/${id}/triage?trial=${long}&step=${(STEPS - PRESSES) / 2}`;
      await open(`A trial of ${STEPS} steps`, path, `[role="slider"][aria-valuemax="${STEPS}"]`);
      figures['Next step, past a 1 MB result'] = await timeKey(page, 'ArrowRight', 'article output');
    });
    return figures;
  });
}
