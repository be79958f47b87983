import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { shippedPath } from '#engine/paths';
import { explainCrash, explainLoadFailure } from '#engine/serving/llama-log';
import { chatWith } from '#test/support/chat';

const capture = (name: string) => readFileSync(shippedPath('test/fixtures/llama-server', name), 'utf8');

function replayCapture(name: string) {
  const [, status, body] = /^HTTP\S+ (\d+)[^]*?\r?\n\r?\n([^]*)$/.exec(capture(`${name}.http`))!;
  return chatWith({ status: Number(status), body });
}

test.each([
  ['chat', 0],
  ['chat-stream', 20],
])('%s gives its text, counts and speeds', async (name, cached) => {
  const { reply, fault } = await replayCapture(name);
  expect(fault).toBeNull();
  expect(reply).toMatchObject({
    text: 'Hello from tiny.',
    calls: [],
    finishReason: 'stop',
    model: 'tiny.gguf',
    quirks: [],
  });
  expect(reply.tokens).toEqual({ prompt: 21, cached, output: 4 });
  for (const ms of [reply.firstTokenMs, reply.promptMs, reply.decodeMs]) expect(ms).toBeGreaterThan(0);
});

test.each([
  ['tool-call', '{"city": "Paris"}', 'tool_calls'],
  ['tool-call-stream', '{"city": "Paris"}', 'tool_calls'],
  ['tool-call-forced-name', '{"city": "Paris"}', 'tool_calls'],
  ['tool-call-truncated', '{"city": "Pa', 'length'],
])('%s gives its call as written', async (name, written, finishReason) => {
  const calls = [{ id: expect.stringMatching(/^\w{32}$/), name: 'get_weather', arguments: written }];
  expect(await replayCapture(name)).toMatchObject({ fault: null, reply: { text: '', calls, finishReason } });
});

test.each([
  ['error-context-exceeded', 'context-exceeded', /619.*512/],
  ['error-context-exceeded-stream', 'context-exceeded', /619.*512/],
  ['error-parse', 'malformed-call', /Oops/],
  ['error-parse-stream', 'malformed-call', /Oops/],
  ['error-parse-tool-call', 'malformed-call', /launch_rocket/],
  ['error-shared-pool', 'cache-full', /exceeded/],
  ['error-shared-pool-stream', 'cache-full', /exceeded/],
  ['error-template', 'template-rejected', /^HTTP 400: System message must be at the beginning\.$/],
  ['error-tools-no-jinja', 'tools-dropped', /--jinja/],
  ['error-tool-schema', 'request-rejected', /Unrecognized schema/],
  ['error-history-arguments', 'request-rejected', /arguments/],
  ['error-n-too-large', 'request-rejected', /-np/],
  ['error-no-messages', 'request-rejected', /messages/],
  ['error-not-found', 'request-rejected', /404/],
  ['error-unauthorized', 'key-refused', /401/],
  ['error-bad-json', 'server-error', /parse error/],
  ['health-loading', 'server-busy', /Loading model/],
])('%s is %s', async (name, cause, message) => {
  expect((await replayCapture(name)).fault).toEqual({ cause, message: expect.stringMatching(message) });
});

test.each([
  ['bad-flag', 'load-failed', /no argument --nope/],
  ['ctv-no-fa', 'load-failed', /needs flash attention/],
  ['fa-bare', 'load-failed', /refused -fa/],
  ['kv-alloc', 'out-of-memory', /lower `context`/],
  ['missing-file', 'load-failed', /cannot be opened/],
  ['port-in-use', 'load-failed', /took the port/],
  ['split', 'load-failed', /part/],
  ['truncated-file', 'load-failed', /incomplete/],
  ['unknown-arch', 'load-failed', /newer build/],
])('the log of a failed load, %s, is put in plain words', (name, cause, message) => {
  const fault = explainLoadFailure(capture(`fail-${name}.log`).split('\n'), 'exit status 1');
  expect(fault).toEqual({ cause, message: expect.stringMatching(message) });
});

test('a server that runs out of VRAM after loading is a hardware fault', () => {
  const log = capture('startup-default.log').split('\n');
  expect(explainCrash(log, 'SIGABRT').cause).toBe('server-error');
  expect(explainCrash([...log, 'CUDA error: out of memory'], 'SIGABRT').cause).toBe('out-of-memory');
});
