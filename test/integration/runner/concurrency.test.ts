import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { lightsSuite, switchLight } from '#test/support/lights';
import { only, planFor, scratchEngine } from '#test/support/runs';
import { type Asked, errorAnswer, llamaProps, scriptedServer } from '#test/support/scripted-server';

const auto = { concurrency: 'auto' };
const peak = (requests: Asked[]) => Math.max(...requests.map(({ inFlight }) => inFlight));
const slowly = (asked: Asked) => sleep(80, switchLight(asked));

test('auto rises to the slots of a parallel server, on real trials alone', async () => {
  const { url, requests } = await scriptedServer(slowly, { props: llamaProps({ slots: 4 }) });
  const { trials } = await scratchEngine().run({ ...only(url), ...auto }, lightsSuite(60));
  expect(peak(requests)).toBe(4);
  expect(requests.length).toBeLessThanOrEqual(60 + 2);
  expect(trials.map(({ concurrency }) => concurrency)).toEqual(expect.arrayContaining([1, 4]));
});

test('auto goes back to one on a server that takes requests in turn', async () => {
  let queue: Promise<unknown> = Promise.resolve();
  const { url, requests } = await scriptedServer((asked) =>
    (queue = queue.then(() => slowly(asked))).then(() => switchLight(asked)),
  );
  await scratchEngine().run({ ...only(url), ...auto }, lightsSuite(36));
  expect(peak(requests)).toBe(2);
  expect(requests.filter(({ inFlight }) => inFlight === 1).length).toBeGreaterThan(24);
});

test('requests never overfill a shared cache', async () => {
  const { url, requests } = await scriptedServer(
    async (asked) => ({ ...(await slowly(asked)), tokens: { prompt: 1500 } }),
    {
      props: llamaProps({ slots: 4, context: 4096 }),
    },
  );
  await scratchEngine().run({ ...only(url), concurrency: 4 }, lightsSuite(8));
  expect(peak(requests)).toBe(2);
});

test('a request that finds the cache full goes again alone', async () => {
  const full = errorAnswer(500, 'Context size has been exceeded.');
  const { url } = await scriptedServer((asked) => (asked.inFlight > 1 ? full : slowly(asked)));
  expect((await scratchEngine().run({ ...only(url), concurrency: 4 }, lightsSuite(6))).causes).toEqual(
    Array(6).fill(null),
  );
});

test('contestants on one host take turns', async () => {
  const { url, requests } = await scriptedServer(slowly, { models: ['a', 'b'] });
  await scratchEngine().run({ contestants: ['a', 'b'].map((name) => ({ name, url, model: name })) });
  expect(requests.map(({ body }) => body.model).join('')).toMatch(/^a+b+$/);
});

/** A server that answers only when two requests are waiting, so that work done in turn would never end. */
function meetingPoint() {
  const arrivals = new EventEmitter();
  return scriptedServer(async (asked) => {
    if (!arrivals.emit('second')) await once(arrivals, 'second');
    return switchLight(asked);
  });
}

test('hosts run side by side', async () => {
  const { url } = await meetingPoint();
  const { causes } = await scratchEngine().run({ contestants: ['a', 'b'].map((name) => ({ name, url, host: name })) });
  expect(causes).toEqual(Array(4).fill(null));
});

test('two bakeoffs run at once, but one bakeoff never runs twice', async () => {
  const { url } = await meetingPoint();
  const engine = scratchEngine();
  const first = await engine.start({ plan: planFor(only(url)) });
  await expect(engine.start({ resume: first.id })).rejects.toThrow('already running');
  for (const { contestants } of await Promise.all([first.finished, engine.run(only(url))]))
    expect(contestants).toMatchObject([{ passed: 2 }]);
});
