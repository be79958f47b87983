import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { probe } from '#engine/serving/http';
import { chatWith } from '#test/support/chat';
import { lightsSuite, switchLight } from '#test/support/lights';
import { only, scratchEngine } from '#test/support/runs';
import { type Answer, type Asked, deltaFrame, scriptedServer, sse } from '#test/support/scripted-server';
import { expectSound, isLong } from './harness.ts';

const NOISE = Buffer.from(Array.from({ length: 4096 }, (_, index) => (index * 7919) % 256));

function streamFor(asked: Asked) {
  const { name, arguments: written } = switchLight(asked).calls[0]!;
  const call = { index: 0, id: 'a', function: { name, arguments: JSON.stringify(written) } };
  return sse(deltaFrame({ content: 'Voilà', tool_calls: [call] }), deltaFrame({}, 'tool_calls'), '[DONE]');
}

/** Ends when the client hangs up, or after 128 MiB. */
const flood = (status: number) => async (response: ServerResponse) => {
  const piece = 'x'.repeat(2 ** 20);
  response.writeHead(status);
  for (let sent = 0; sent < 128 && !response.destroyed; sent++)
    await new Promise((done) => response.write(piece, done));
  response.end();
};

test.each<[string, RegExp, (asked: Asked) => Answer]>([
  ['hangs up', /connection broke/, () => (response) => response.destroy()],
  [
    'dies inside a reply',
    /connection broke/,
    (asked) => (response) => response.write(streamFor(asked).slice(0, 90), () => response.destroy()),
  ],
  ['sends noise', /no chat reply/, () => ({ status: 200, body: NOISE })],
  ['sends a web page', /no chat reply: <html>/, () => ({ status: 200, body: '<html>Sign in</html>' })],
  ['floods an error', /HTTP 500: xxx/, () => flood(500)],
])('a server that %s costs only that trial, until a resume', async (_name, message, misbehave) => {
  let isSound = false;
  const { url } = await scriptedServer((asked) =>
    isSound || !asked.prompt.endsWith('1') ? switchLight(asked) : misbehave(asked),
  );
  const { store, run, finish } = scratchEngine();
  const { id, trials } = await run(only(url), lightsSuite(3));
  expect(trials.map(({ outcome }) => outcome)).toEqual(['pass', 'unmeasured', 'pass']);
  expect(trials[1]?.summary).toMatch(message);
  isSound = true;
  expect((await finish({ resume: id })).causes).toEqual([null, null, null]);
  expectSound(store.folder);
});

test('a reply that drips byte by byte is whole', async () => {
  const { url } = await scriptedServer((asked) => async (response) => {
    for (const byte of Buffer.from(streamFor(asked))) await sleep(1, response.write(Buffer.of(byte)));
    response.end();
  });
  const { trials } = await scratchEngine().run(only(url), lightsSuite(1));
  expect(trials).toMatchObject([{ outcome: 'pass', trace: { steps: [{ reply: { text: 'Voilà' } }] } }]);
});

test('an endless reply is cut off, and little of it is kept', async () => {
  const { fault, response } = await chatWith(flood(200));
  expect([fault?.message, response.body.length]).toEqual([expect.stringContaining('64 MiB'), 2 ** 16]);
  const { url } = await scriptedServer(() => flood(200));
  const options = { body: { messages: [] }, signal: new AbortController().signal };
  await expect(probe({ url, key: null }, 'chat/completions', z.unknown(), options)).rejects.toThrow('max size');
});

test('a port that does not speak HTTP is named as such', async () => {
  const server = createServer((socket) =>
    socket
      .on('error', () => undefined)
      .resume()
      .end('SSH-2.0-stand-in\r\n'),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const { contestants } = await scratchEngine().run(only(`http://127.0.0.1:${(server.address() as AddressInfo).port}`));
  expect(contestants).toMatchObject([
    { unmeasured: 2, problem: { message: expect.stringContaining('not answer in HTTP') } },
  ]);
});

test("a question's time limit outlives a garbage collection", async () => {
  setFlagsFromString('--expose-gc');
  const { url } = await scriptedServer(switchLight, { isFrozen: () => true });
  const asking = probe({ url, key: null }, 'models', z.unknown(), {
    signal: new AbortController().signal,
    limitMs: 300,
  });
  setTimeout(() => void runInNewContext('gc()'));
  await expect(asking).rejects.toMatchObject({ name: 'TimeoutError' });
});

// These wait out the real limits.
test.runIf(isLong)('a server that never answers is given up', async () => {
  const { url } = await scriptedServer(switchLight, { isFrozen: () => true });
  const { contestants } = await scratchEngine().run(only(url));
  expect(contestants).toMatchObject([
    { unmeasured: 2, problem: { message: expect.stringContaining('does not answer') } },
  ]);
});

test.runIf(isLong)('a server that goes away keeps its finished trials, and the rest run on its return', async () => {
  const first = await scriptedServer((asked) =>
    asked.prompt.endsWith('2') ? () => first.close() : switchLight(asked),
  );
  const { run, finish } = scratchEngine();
  const { id, causes } = await run(only(first.url), lightsSuite(4));
  expect(causes).toEqual([null, null, 'server-unreachable', 'server-unreachable']);
  const second = await scriptedServer(switchLight, { port: first.port });
  expect((await finish({ resume: id })).causes).toEqual(Array(4).fill(null));
  expect(second.requests.filter(({ isPreflight }) => !isPreflight)).toHaveLength(2);
});
