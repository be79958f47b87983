import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { lightsSuite, switchLight } from '#test/support/lights';
import { only, planFor, scratchEngine } from '#test/support/runs';
import { type Answer, errorAnswer, scriptedServer } from '#test/support/scripted-server';

const refusal =
  (status: number, retryAfter: string): Answer =>
  (response) =>
    response.writeHead(status, { 'retry-after': retryAfter }).end('Later.');

test.each([429, 503])('a %i with Retry-After holds back every request', async (status) => {
  const arrivals: number[] = [];
  const { url } = await scriptedServer((asked) => {
    if (asked.isPreflight) return switchLight(asked);
    return arrivals.push(Date.now()) === 4 ? refusal(status, '1') : sleep(400, switchLight(asked));
  });
  const { causes } = await scratchEngine().run({ ...only(url), concurrency: 4 }, lightsSuite(7));
  expect(causes).toEqual(Array(7).fill(null));
  expect(arrivals[4]! - arrivals[3]!).toBeGreaterThanOrEqual(990);
});

test('a long busy spell is sat out by one request at a time, and costs no trial', async () => {
  let refused = 0;
  const { url, requests } = await scriptedServer((asked) =>
    requests.length > 1 && ++refused <= 100 ? refusal(429, '0.005') : sleep(100, switchLight(asked)),
  );
  const { causes, trials } = await scratchEngine().run({ ...only(url), concurrency: 16 }, lightsSuite(48));
  expect(causes).toEqual(Array(48).fill(null));
  const peak = (from: number, to?: number) => Math.max(...requests.slice(from, to).map(({ inFlight }) => inFlight));
  expect([peak(60, 100), peak(102)]).toEqual([1, 16]);
  expect(Math.max(...trials.map(({ trace }) => trace!.steps[0]!.retries.length))).toBe(1);
});

test("a server's limit on requests at once is learnt", async () => {
  let working = 0;
  const { url, requests } = await scriptedServer((asked) => {
    if (working === 5) return errorAnswer(429, 'Too many requests');
    working++;
    return sleep(40, switchLight(asked)).finally(() => working--);
  });
  const { causes } = await scratchEngine().run({ ...only(url), concurrency: 32 }, lightsSuite(150));
  expect(causes).toEqual(Array(150).fill(null));
  expect(requests.length).toBeLessThan(150 + 100);
});

test('a wait of a day is not sat out, and the trials stay owed', async () => {
  let answer: Answer | null = refusal(429, '86400');
  const { url } = await scriptedServer((asked) => answer ?? switchLight(asked));
  const { run, finish } = scratchEngine();
  const { id, contestants } = await run(only(url));
  expect(contestants[0]?.problem).toMatchObject({ cause: 'server-busy', message: expect.stringContaining('24 h') });
  answer = null;
  expect((await finish({ resume: id })).causes).toEqual([null, null]);
});

test('a wait shows in the progress, and a cancel ends it', async () => {
  const { url } = await scriptedServer(() => refusal(429, '600'));
  const { store, start } = scratchEngine();
  const { finished } = await start({ plan: planFor(only(url)) });
  await expect.poll(() => store.sql('SELECT progress FROM bakeoffs').pluck().get()).toMatch(/server busy for/);
  store.sql("UPDATE bakeoffs SET stop_request = 'cancel'").run();
  expect(await finished).toMatchObject({ state: 'cancelled' });
});

test("a gateway's restart under many requests costs no trial", async () => {
  let downAt: number | undefined;
  const { url } = await scriptedServer((asked) =>
    !asked.isPreflight && Date.now() - (downAt ??= Date.now()) < 1200 ? { status: 502 } : switchLight(asked),
  );
  const { causes } = await scratchEngine().run({ ...only(url), concurrency: 64 }, lightsSuite(100));
  expect(causes).toEqual(Array(100).fill(null));
});
