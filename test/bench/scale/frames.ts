import type { Page } from 'playwright-core';
import { median } from 'simple-statistics';

export const PRESSES = 12;
/** About as fast as a person can tag. */
const PAUSE_MS = 120;

/** Reads the CPU time of the page's main thread. */
export async function cpuClockOf(page: Page) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  return async () => {
    const { metrics } = await session.send('Performance.getMetrics');
    return 1000 * metrics.find(({ name }) => name === 'TaskDuration')!.value;
  };
}

/** From the change of address until the frame that holds `selector` has been drawn. */
export function timeOpening(page: Page, path: string, selector: string) {
  return page.evaluate<number>(`new Promise((resolve, reject) => {
    const start = performance.now();
    const look = () => document.querySelector(${JSON.stringify(selector)})
      ? setTimeout(() => resolve(performance.now() - start)) : requestAnimationFrame(look);
    setTimeout(() => reject(new Error(location.href + ' was not drawn in a minute.')), 60000);
    history.pushState(null, '', ${JSON.stringify(path)});
    look();
  })`);
}

/** From each key going down until the frame in which the text of `selector` has changed has been drawn. The median. */
export async function timeKey(page: Page, key: string, selector: string) {
  const times: number[] = [];
  const cpuMs = await cpuClockOf(page);
  const before = await cpuMs();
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
  return { wallMs: median(times), cpuMs: ((await cpuMs()) - before) / PRESSES };
}
