import { describe, expect, test } from 'vitest';
import { chatWith, stallAfter, streamed } from '#test/support/chat';
import { deltaFrame, errorAnswer, sse } from '#test/support/scripted-server';

const text = (content: string) => deltaFrame({ content });
const STOP = deltaFrame({}, 'stop');
const A = '{"room":"hall"}';
const B = '{"room":"loft"}';
const piece = (name: string | undefined, written: unknown, more = {}) => ({
  ...more,
  function: { name, arguments: written },
});
const callStream = (pieces: object[]) =>
  streamed(sse(...pieces.map((each) => deltaFrame({ tool_calls: [each] })), STOP, '[DONE]'));

describe('calls', () => {
  test('null for arguments is none', async () => {
    const { reply } = await chatWith(callStream([piece('f', 'null', { index: 0, id: 'a' })]));
    expect(reply.calls).toEqual([{ id: 'a', name: 'f', arguments: '{}' }]);
  });

  test.each<[string, object[]]>([
    [
      'objects for arguments',
      [piece('f', JSON.parse(A), { index: 0, id: 'a' }), piece('f', JSON.parse(B), { index: 1, id: 'b' })],
    ],
    ['no ids', [piece('f', A, { index: 0 }), piece('f', B, { index: 1 })]],
    ['one id for both', [piece('f', A, { index: 0, id: 'a' }), piece('f', B, { index: 1, id: 'a' })]],
    ['index 0 for both', [piece('f', A, { index: 0, id: 'a' }), piece('f', B, { index: 0, id: 'b' })]],
    ['neither index nor id', [piece('f', ''), piece(undefined, A), piece('f', ''), piece(undefined, B)]],
    [
      'interleaved pieces',
      [
        piece('f', '', { index: 0 }),
        piece('f', '', { index: 1 }),
        piece(undefined, B, { index: 1 }),
        piece(undefined, A, { index: 0 }),
      ],
    ],
    [
      'a placeholder first',
      [piece('f', '{}', { index: 0, id: 'a' }), piece(undefined, A, { index: 0 }), piece('f', B, { index: 1 })],
    ],
    [
      'an empty object first',
      [piece('f', {}, { index: 0, id: 'a' }), piece('f', A, { index: 0, id: 'a' }), piece('f', B, { index: 1 })],
    ],
    [
      'the whole call said again',
      [piece('f', A, { index: 0, id: 'a' }), piece('f', A, { index: 0, id: 'a' }), piece('f', B, { index: 1 })],
    ],
    [
      'the arguments said again',
      [piece('f', A, { index: 0, id: 'a' }), piece(undefined, A, { index: 0 }), piece('f', B, { index: 1 })],
    ],
    [
      'all so far in each piece',
      [
        piece('f', A.slice(0, 4), { index: 0 }),
        piece('f', A.slice(0, 9), { index: 0 }),
        piece('f', A, { index: 0 }),
        piece('f', B, { index: 1 }),
      ],
    ],
    [
      'a new index for each piece',
      [
        piece('f', '', { index: 0, id: 'a' }),
        piece(undefined, A, { index: 1, id: 'a' }),
        piece('f', B, { index: 2, id: 'b' }),
      ],
    ],
    [
      'no function wrapper',
      [
        { index: 0, name: 'f', arguments: A },
        { index: 1, name: 'f', arguments: B },
      ],
    ],
  ])('two calls with %s', async (_, pieces) => {
    const { reply, fault } = await chatWith(callStream(pieces));
    expect(fault).toBeNull();
    expect(reply.calls).toMatchObject([A, B].map((written) => ({ name: 'f', arguments: written })));
    expect(new Set(['', ...reply.calls.map(({ id }) => id)]).size).toBe(3);
  });

  test("the server's quirks are noted", async () => {
    const { reply } = await chatWith(callStream([piece('f', {})]));
    expect(reply.quirks).toEqual([expect.stringContaining('object'), expect.stringContaining('generated')]);
  });

  test.each([`${A}${B}`, '{"room":{"room":"hall"}}', '{"a":[{"a":[]}]}', '{{"a":1}}'])(
    '%s stays as the model wrote it',
    async (written) => {
      const pieces = written.split(/(?=\{)/).map((part, at) => piece(at === 0 ? 'f' : undefined, part, { index: 0 }));
      expect((await chatWith(callStream(pieces))).reply.calls).toMatchObject([{ arguments: written }]);
    },
  );
});

describe('text', () => {
  const whole = (message: object, more = {}) => JSON.stringify({ choices: [{ message, ...more }] }, null, 2);
  test.each([
    ['an empty list of calls', sse(deltaFrame({ content: 'Hi there', tool_calls: [] }, 'stop'))],
    ['a finish reason that promises calls', sse(text('Hi there'), deltaFrame({}, 'tool_calls'))],
    ['comments and empty frames', `: ping\n\ndata:\n\n${sse({}, text('Hi'), { choices: [] }, text(' there'), STOP)}`],
    ['named keep-alive events', `${sse(text('Hi'))}event: ping\ndata: ping\n\n${sse(text(' there'), STOP)}`],
    ['a null error field', sse({ ...text('Hi there'), error: null }, STOP)],
    ['no finish reason', sse(text('Hi there'), '[DONE]')],
    ['no closing blank line', sse(text('Hi there'), STOP).trimEnd()],
    ['single line breaks between frames', sse(text('Hi'), text(' there'), STOP, '[DONE]').replaceAll('\n\n', '\n')],
    ['a byte-order mark and CRLF', `\uFEFF${sse(text('Hi there'), STOP).replaceAll('\n', '\r\n')}`],
    ['content in parts', sse(deltaFrame({ content: [{ type: 'text', text: 'Hi there' }] }, 'stop'))],
    [
      'the whole message again',
      sse(text('Hi there'), { choices: [{ message: { content: 'Hi there' }, finish_reason: 'stop' }] }),
    ],
    ['no stream at all', whole({ content: 'Hi there', tool_calls: null })],
  ])('a reply with %s', async (_, body) => {
    expect(await chatWith(streamed(body))).toMatchObject({ fault: null, reply: { text: 'Hi there', calls: [] } });
  });

  test.each([
    { reasoning_content: 'Hmm', content: 'Yes' },
    { reasoning: 'Hmm', content: 'Yes' },
    { reasoning: 'Hmm', reasoning_content: 'Hmm', content: 'Yes' },
    { content: '<think>\nHmm\n</think>\n\nYes' },
    { content: 'Hmm</think>Yes' },
    { content: '[THINK]Hmm[/THINK]Yes' },
    { content: '<thinking>Hmm</thinking>Yes<|im_end|>' },
  ])('reasoning is kept apart in %j', async (delta) => {
    expect((await chatWith(streamed(sse(deltaFrame(delta, 'stop'))))).reply).toMatchObject({
      reasoning: 'Hmm',
      text: 'Yes',
    });
  });

  test.each(['length', 'max_tokens', 'MAX_TOKENS'])('%s is a cut, and zero usage is unknown', async (finish) => {
    const { reply } = await chatWith({ reasoning: 'Hmm', finish, tokens: { prompt: 0, output: 0 } });
    expect(reply).toMatchObject({ finishReason: 'length', tokens: { prompt: null, output: null } });
  });
});

describe('errors', () => {
  test.each([
    ['an error field', 'error: {"code":500,"message":"Compute error."}\n\n'],
    ['an error event', 'event: error\ndata: {"message":"Compute error."}\n\n'],
    ['an error object', sse({ error: { message: 'Compute error.' } }, '[DONE]')],
    ['an error string', sse({ error: 'Compute error.' })],
    ['an object of the type error', sse({ object: 'error', message: 'Compute error.' })],
    ['an error as the finish reason', sse(deltaFrame({}, 'error'), '[DONE]')],
    ['half a frame', 'data: {"choices":[{"del'],
    ['nothing more', ''],
  ])('a stream ending in %s is a server error with its partial text', async (_, ending) => {
    expect(await chatWith(streamed(sse(text('So far')) + ending))).toMatchObject({
      fault: { cause: 'server-error' },
      reply: { text: 'So far' },
    });
  });

  test.each([
    ['server-error', streamed('')],
    ['server-error', streamed(sse('[DONE]'))],
    ['server-error', streamed('<html>Sign in</html>')],
    ['server-error', { status: 400, body: '' }],
    ['server-error', { status: 502, body: '<h1>Bad Gateway</h1>' }],
    ['server-busy', errorAnswer(429, 'Slow down')],
    [
      'template-rejected',
      errorAnswer(500, 'Error: Jinja Exception: Only user, assistant and tool roles are supported'),
    ],
    [
      'context-exceeded',
      errorAnswer(400, "This model's maximum context length is 4096 tokens. However, you requested 5000"),
    ],
    [
      'context-exceeded',
      streamed('{"object":"error","message":"This model\'s maximum context length is 4096 tokens."}'),
    ],
    [
      'malformed-call',
      errorAnswer(500, 'The model produced output that does not match the expected peg-native format'),
    ],
    ['malformed-call', errorAnswer(500, 'Failed to parse input at pos 0: I am out of memory. Jinja Exception')],
    ['out-of-memory', errorAnswer(500, 'CUDA error: out of memory')],
  ])('%s for %j', async (cause, answer) => {
    expect(await chatWith(answer)).toMatchObject({ fault: { cause }, reply: { text: '' } });
  });

  test('a prompt that was silently cut is caught by its token count', async () => {
    const prompt = 'one more word '.repeat(2000);
    const { fault } = await chatWith({ text: 'Hi', tokens: { prompt: 2048 } }, { prompt });
    expect(fault).toEqual({ cause: 'prompt-truncated', message: expect.stringMatching(/2,048.*6,000/) });
    expect((await chatWith({ text: 'Hi', tokens: { prompt: 6010 } }, { prompt })).fault).toBeNull();
  });

  test.each([
    errorAnswer(401, 'Incorrect key: sk-secret/123'),
    streamed(sse(text('Yours is sk-sec'), text('ret/123'), STOP)),
    { calls: [{ name: 'f', arguments: 'sk-secret/123' }] },
    { status: 401, body: '{"error":"Incorrect key: sk-secret\\/123"}' },
  ])('a key that the server echoes is not kept: %j', async (answer) => {
    const result = JSON.stringify(await chatWith(answer, { key: 'sk-secret/123' }));
    expect(result).toContain('[key]');
    expect(result).not.toMatch(/sk-secret\\*\/123/);
  });
});

describe('silence', () => {
  const LONG = 60_000;
  const patience = { firstTokenMs: LONG, nextTokenMs: LONG, closingMs: LONG };

  test.each([
    ['no headers', () => undefined],
    ['only an opening frame', stallAfter(sse(deltaFrame({ role: 'assistant', content: '' })))],
  ])('%s times out before the first token', async (_, answer) => {
    const { fault } = await chatWith(answer, { patience: { ...patience, firstTokenMs: 100, nextTokenMs: 1 } });
    expect(fault).toEqual({ cause: 'server-timeout', message: expect.stringContaining('before its first token') });
  });

  test('pings do not keep a stalled reply alive', async () => {
    const { fault, reply } = await chatWith(
      (response) => {
        stallAfter(sse(text('So far')))(response);
        const pings = setInterval(() => response.write(`: ping\n\n${sse(deltaFrame({}))}`), 10);
        response.once('close', () => clearInterval(pings));
      },
      { patience: { ...patience, nextTokenMs: 100 } },
    );
    expect(fault).toEqual({ cause: 'server-timeout', message: expect.stringContaining('middle') });
    expect(reply.text).toBe('So far');
  });

  test('a finished reply stands although the connection stays open', async () => {
    const result = await chatWith(stallAfter(sse(text('Hi'), STOP)), { patience: { ...patience, closingMs: 20 } });
    expect(result).toMatchObject({ fault: null, reply: { text: 'Hi' } });
  });

  test('a reply that loops is cut off while it streams', async () => {
    const { fault } = await chatWith(
      stallAfter(sse(...Array.from({ length: 300 }, () => text('Let me check again. ')))),
    );
    expect(fault?.cause).toBe('runaway');
  });
});
