import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RepetitionWatch } from '#engine/serving/repetition';
import { StreamReader } from '#engine/serving/stream-reader';
import { deltaFrame, sse } from '#test/support/scripted-server';

const piecesOf = (text: string, size: number) => text.match(new RegExp(`[^]{1,${size}}`, 'g')) ?? [];

const replies = fc.record({
  text: fc.string({ unit: 'binary' }),
  reasoning: fc.string(),
  calls: fc.array(
    fc.record({
      name: fc.constantFrom('get', 'get_all', 'set'),
      arguments: fc
        .dictionary(fc.constantFrom('a', 'b'), fc.jsonValue({ maxDepth: 2 }))
        .map((each) => JSON.stringify(each)),
    }),
    { maxLength: 4 },
  ),
});

const dialects = fc.record({
  index: fc.constantFrom('from 0', 'from 1', 'always 0', 'none'),
  id: fc.constantFrom('first piece', 'every piece', 'none'),
  reasoningField: fc.constantFrom('reasoning', 'reasoning_content'),
  finish: fc.constantFrom('stop', 'tool_calls', null),
  lineBreak: fc.constantFrom('\n', '\r\n'),
  tokenSize: fc.integer({ min: 1, max: 30 }),
  chunkSize: fc.integer({ min: 1, max: 300 }),
});

test('a reply is the same in any dialect, however the stream is split', () => {
  const property = fc.property(replies, dialects, (reply, dialect) => {
    const tokens = (text: string) => piecesOf(text, dialect.tokenSize);
    const calls = reply.calls.flatMap((call, at) =>
      ['', ...tokens(call.arguments)].map((written, place) => ({
        index: { 'from 0': at, 'from 1': at + 1, 'always 0': 0, none: undefined }[dialect.index],
        id: dialect.id === 'every piece' || (dialect.id === 'first piece' && place === 0) ? `id${at}` : undefined,
        function: { name: place === 0 ? call.name : undefined, arguments: written },
      })),
    );
    const deltas = [
      ...tokens(reply.reasoning).map((token) => ({ [dialect.reasoningField]: token })),
      ...tokens(reply.text).map((content) => ({ content })),
      ...calls.map((call) => ({ tool_calls: [call] })),
    ];
    fc.pre(deltas.length > 0);
    const frames = [...deltas.map((delta) => deltaFrame(delta)), deltaFrame({}, dialect.finish), '[DONE]'];
    const body = sse(...frames).replaceAll('\n', dialect.lineBreak);
    const reader = new StreamReader(() => undefined);
    for (const chunk of piecesOf(body, dialect.chunkSize)) reader.feed(chunk);
    reader.end(body);
    expect(reader.fault).toBeNull();
    expect(reader.assembler.finish()).toMatchObject(reply);
  });
  fc.assert(property, { numRuns: 500 });
});

const lines = (count: number, line: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => line(at)).join('\n');

function isStopped(text: string) {
  const watch = new RepetitionWatch();
  return piecesOf(text, 4).some((token) => watch.add(token));
}

test.each([
  ['one letter', 'a'.repeat(3000)],
  ['blank lines', `The answer is${'\n'.repeat(3000)}`],
  ['a sentence', `${lines(50, (at) => `Step ${at}.`)}${'Wait, I should check that again. '.repeat(100)}`],
  ['a paragraph', lines(60, (at) => `Thought ${at} leads on.`).repeat(8)],
  ['babble', fc.sample(fc.constantFrom('la', 'di', 'da'), 1200).join(' ')],
])('endless repeats of %s are a runaway', (_, text) => expect(isStopped(text)).toBe(true));

test.each([
  ['a table', lines(800, (at) => `| ${at} | Lamp | off | Kitchen | unchanged |`)],
  ['code', lines(300, (at) => `def test_${at}():\n    result = run()\n    assert result is not None\n`)],
  [
    'JSON',
    JSON.stringify(
      Array.from({ length: 500 }, (_, id) => ({ id, done: false })),
      null,
      2,
    ),
  ],
  ['a grid of zeros', lines(20, () => `[${'0, '.repeat(20)}],`)],
  ['a list of bits', fc.sample(fc.constantFrom(0, 1), 3000).join(' ')],
  ['a list of truth values', fc.sample(fc.boolean(), 200).join('\n')],
  ['a chorus sung four times', lines(30, (at) => `Line ${at} of the chorus`).repeat(4)],
])('%s is no runaway', (_, text) => expect(isStopped(text)).toBe(false));
