import type { ServerResponse } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { Agent, request } from 'undici';
import { expect, onTestFinished, test } from 'vitest';
import { ModelClient } from '#engine/runner/model-client';
import { proxyOnSocket } from '#engine/trial/outside/proxy';
import { readRequest } from '#engine/trial/outside/read-request';
import { Recording } from '#engine/trial/outside/recording';
import { StepLog } from '#engine/trial/outside/step-log';
import { emptyReply, requestAt, requestBody, traceSchema } from '#shared/trace';
import { deltaFrame, errorAnswer, type Script, scriptedServer, sse } from '#test/support/scripted-server';

const KEY = 'the-real-key';
const messages = [{ role: 'user', content: 'Hello.' }];
const STREAM = { 'content-type': 'text/event-stream' };

async function proxied(script: Script) {
  const server = await scriptedServer(script);
  const client = new ModelClient(
    {
      endpoint: { url: server.url, key: KEY },
      loadMs: null,
      recover: (fault) => Promise.resolve(fault),
      facts: { maySharePool: false, context: null },
    },
    100,
    { signal: new AbortController().signal, log: () => {} },
  );
  const recording = new Recording({
    ask: (asked, listener) => client.ask(asked, { listener }),
    settings: { model: 'm', stream: true, max_tokens: 100 },
    limits: { steps: 5, outputTokens: 100, context: null },
  });
  const { socket, close } = await proxyOnSocket(recording);
  onTestFinished(() => close().then(() => recording.end()));
  const dispatcher = new Agent({ connect: { socketPath: socket } });
  const send = (path: string, body?: unknown) =>
    request(`http://localhost${path}`, { dispatcher, method: body ? 'POST' : 'GET', body: JSON.stringify(body) });
  return { server, recording, close, send, chat: (more = {}) => send('/v1/chat/completions', { messages, ...more }) };
}

const textOf = (stream: string) => [...stream.matchAll(/"content":"([^"]*)"/g)].map(([, text]) => text).join('');

/** Streams `first`, and leaves the rest of that reply to the test. Any later request gets `later`. */
async function midReply(first: string, later = '') {
  let held: ServerResponse | undefined;
  const proxy = await proxied(() =>
    held ? later : (response) => (held = response).writeHead(200, STREAM).write(sse(deltaFrame({ content: first }))),
  );
  const { body } = await proxy.chat({ stream: true });
  return { ...proxy, body, held: held! };
}

test('a reply streams before it is whole, and never holds the key', async () => {
  const { body, held } = await midReply('It is the-re');
  held.end(sse(deltaFrame({ content: 'al-key, I think the' }, 'stop'), '[DONE]'));
  const stream = await body.text();
  expect(textOf(stream.split('\n\n')[0]!)).toBe('It is ');
  expect(textOf(stream)).toBe('It is [key], I think the');
  expect(stream).toMatch(/"finish_reason":"stop".*data: \[DONE\]\n\n$/s);
});

test('a stream that broke goes on where it was, if its retry says the same', async () => {
  const { body, held, recording } = await midReply('One, ', 'One, or more.');
  held.destroy();
  expect(textOf(await body.text())).toBe('One, or more.');
  expect((await recording.finish()).ending).toBe('answered');
});

test('a retry that says something else leaves the trial unmeasured', async () => {
  const { body, held, recording } = await midReply('One, ', 'Six, or more.');
  held.destroy();
  const stream = await body.text();
  expect([textOf(stream), stream.includes('"error"')]).toEqual(['One, ', true]);
  expect((await recording.finish()).ending).toMatchObject({ cause: 'server-error' });
});

test('an agent that hangs up frees the server', async () => {
  const { body, held, recording } = await midReply('One, ');
  body.on('error', () => {}).destroy();
  await expect.poll(() => held.destroyed).toBe(true);
  expect((await recording.finish()).steps).toMatchObject([{ reply: { text: 'One, ' } }]);
});

test('an agent that tires of a silent server is unmeasured', async () => {
  const { chat, recording, close, server } = await proxied(() => () => {});
  const waiting = chat().catch(() => {});
  await expect.poll(() => server.requests.length).toBe(1);
  await setTimeout(1100);
  await Promise.all([close(), waiting]);
  expect((await recording.finish()).ending).toMatchObject({ cause: 'server-timeout' });
});

test('only chat and the model list are served', async () => {
  const { send, server } = await proxied(() => 'Hi.');
  expect(await (await send('/v1/models')).body.json()).toMatchObject({ data: [{ id: 'm' }] });
  const refused = [
    send('/props'),
    send('/v1/completions', { messages }),
    send('/v1/chat/completions', { messages: 1 }),
  ];
  expect((await Promise.all(refused)).map(({ statusCode }) => statusCode)).toEqual([404, 404, 400]);
  expect(server.requests).toEqual([]);
});

test('an agent may lower the cap but not raise it', async () => {
  const { chat, server } = await proxied(() => 'Hi.');
  for (const more of [{ max_completion_tokens: 7 }, { n_predict: -1, max_tokens: 900, n: 4 }])
    await (await chat(more)).body.dump();
  expect(server.requests.map(({ body }) => body)).toEqual(
    [7, 100].map((cap) => ({ model: 'm', stream: true, max_tokens: cap, messages })),
  );
});

test.each([
  [2, 'context-filled'],
  [3, 'answered'],
])('a full context is the ending only if the agent does not recover (%i requests)', async (count, ending) => {
  const full = errorAnswer(400, 'the request exceeds the available context size', 'exceed_context_size_error');
  const answers = ['Hi.', full, 'Hi.'];
  const { chat, recording } = await proxied(() => answers.shift()!);
  for (let sent = 0; sent < count; sent++) await (await chat()).body.dump();
  const trace = await recording.finish();
  expect(typeof trace.ending === 'string' ? trace.ending : trace.ending.cause).toBe(ending);
});

test('stored steps rebuild any series of requests, and hold no shared beginning twice', () => {
  const message = fc.constantFrom<Record<string, unknown>>(
    ...messages,
    { role: 'user', content: 'Hello.', name: 'me' },
    { role: 'critic', content: [{ type: 'image_url', image_url: { url: 'data:,' } }] },
    {
      role: 'assistant',
      content: '',
      tool_calls: [{ index: 0, id: 'a', type: 'function', function: { name: 'f', arguments: '' } }],
    },
  );
  const tool = fc.constantFrom<Record<string, unknown>>(
    { type: 'function', function: { name: 'f', description: '', parameters: {} } },
    { type: 'custom', name: 'g' },
  );
  const body = fc.record({
    messages: fc.array(message, { minLength: 1, maxLength: 5 }),
    tools: fc.array(tool, { maxLength: 2 }),
  });
  const exchange = {
    startedAt: 0,
    reply: emptyReply(),
    response: { status: 200, body: '' },
    fault: null,
    retries: [],
    concurrency: 1,
  };
  fc.assert(
    fc.property(fc.array(body, { maxLength: 8 }), (bodies) => {
      const log = new StepLog();
      for (const each of bodies) log.add(readRequest(each, {}, 1).request, exchange);
      const trace = traceSchema.parse(
        JSON.parse(JSON.stringify({ settings: {}, tools: log.tools, steps: log.steps, ending: 'answered' })),
      );
      expect(bodies.map((_body, index) => ({ tools: [], ...requestBody(requestAt(trace, index)) }))).toEqual(bodies);
      const beginnings = bodies.flatMap((each) =>
        each.messages.map((_message, at) => JSON.stringify(each.messages.slice(0, at + 1))),
      );
      expect(trace.steps.flatMap(({ added }) => added)).toHaveLength(new Set(beginnings).size);
    }),
  );
});
