import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { chromium } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { programOrSkip } from './programs.ts';

export const browserPath = programOrSkip('chromium', 'chromium-browser', 'google-chrome');

/** `bakeoff serve` on `home`, and a real browser on its page. The test fails if the page throws or breaks its CSP. */
export async function openApp(home: string, env: NodeJS.ProcessEnv = {}) {
  const engine = spawn(process.execPath, ['bin/bakeoff.js', 'serve', '--port', '0'], {
    env: { ...process.env, BAKEOFF_HOME: home, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const exited = once(engine, 'exit');
  const failed = text(engine.stderr).then((said) => Promise.reject(new Error(`The engine ended: ${said}`)));
  const [url] = (await Promise.race([once(createInterface({ input: engine.stdout }), 'line'), failed])) as [string];
  const browser = await chromium.launch({ executablePath: browserPath!, args: ['--disable-gpu', '--disable-quic'] });
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 }, baseURL: url });
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.text().includes('Content Security Policy') && errors.push(message.text()));
  onTestFinished(async () => {
    await browser.close();
    engine.kill();
    await exited;
    expect(errors).toEqual([]);
  });
  await page.goto(url);
  return { errors, page, url, pid: engine.pid! };
}
