import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dimensions } from '#shared/verdict';
import { scoreTrial } from '#engine/scoring/score-trial';
import { call, causeOf, play } from '#test/support/scoring';

const deskOn = call('switch_lamp', { name: 'Desk Lamp', state: 'on' });
const note = (text: unknown) => call('add_note', { text });
const look = call('get_lamps');
const MARKS = { right: '+', wrong: 'x', 'not-applicable': '.' };

// The marks are response type, format, call count, tool name, arguments and no invented tools.
test.each<[string | null, string, object[], Parameters<typeof play>[1]]>([
  [null, '++++++', [deskOn], [deskOn]],
  [null, '+.+...', [], 'Good morning!'],
  ['wrong-arguments', '++++x+', [note('milk')], [note('eggs')]],
  ['wrong-tool', '+++x.+', [deskOn], [note('lamp')]],
  ['wrong-tool', '+++x.x', [deskOn], [call('turn_on')]],
  ['extra-call', '++xx++', [deskOn], [deskOn, deskOn]],
  ['missing-call', '++xx++', [deskOn, note('milk')], [deskOn]],
  ['no-call', 'x.x...', [deskOn], 'No.'],
  ['unwanted-call', 'x+x..+', [], [deskOn]],
  ['malformed-call', '+x++x+', [deskOn], [call('switch_lamp', '{"name": "De')]],
  ['malformed-call', '+x++x+', [deskOn], [call('switch_lamp', '["on"]')]],
  ['call-as-text', 'xxx...', [deskOn], JSON.stringify(deskOn)],
])('%s is marked %s', async (cause, marks, calls, reply) => {
  const verdict = await play({ expect: { calls } }, reply);
  expect(verdict).toMatchObject({ cause, outcome: cause ? 'fail' : 'pass' });
  expect(dimensions.map((name) => MARKS[verdict.dimensions[name]]).join('')).toBe(marks);
});

test('a failure says what differed from the nearest key', async () => {
  const verdict = await play({ expect: { calls: [deskOn] }, alternatives: [{ calls: [note('milk')] }] }, [
    note('eggs'),
  ]);
  expect(verdict).toMatchObject({ key: 1, differences: [{ at: 'add_note.text', expected: 'milk', got: 'eggs' }] });
});

test('each alternative passes, and a mixture of two does not', async () => {
  const suiteCase = {
    expect: { calls: [note('a'), note('b')] },
    alternatives: [{ calls: [note('c')] }, { reply: 'question' }],
  };
  expect(await play(suiteCase, [note('c')])).toMatchObject({ outcome: 'pass', key: 1 });
  expect(await play(suiteCase, 'Which note?')).toMatchObject({ outcome: 'pass', key: 2 });
  expect(await play(suiteCase, [note('a')], [note('c')])).toMatchObject({ outcome: 'fail' });
});

test('calls pass in any order, together or one at a time, with lookups anywhere', async () => {
  const key = { calls: [note({ $contains: 'milk' }), note('oat milk'), deskOn] };
  const made = [note('milk'), note('oat milk'), deskOn, look, look];
  const property = fc.asyncProperty(
    fc.shuffledSubarray(made, { minLength: 5 }),
    fc.boolean(),
    async (calls, isTogether) => {
      expect(await causeOf(key, ...(isTogether ? [calls] : calls.map((each) => [each])))).toBeNull();
    },
  );
  await fc.assert(property);
});

test('a wrong action gets no second try', async () => {
  const { cause, trace } = await play({ expect: { calls: [note('milk')] } }, [note('eggs')], [note('milk')]);
  expect([cause, trace.steps.length]).toEqual(['wrong-arguments', 1]);
});

test("lookups answer from the trial's own fixture", async () => {
  const office = call('get_lamps', { room: 'office' });
  const { trace, cause } = await play(
    { expect: { calls: [deskOn], answer: 'ok' } },
    [office],
    [deskOn],
    [office],
    'OK',
  );
  const [before, , after] = trace.steps.map(({ results }) => results[0]?.content);
  expect(JSON.parse(before!).result).toEqual([{ name: 'Desk Lamp', room: 'Office', state: 'off' }]);
  expect(JSON.parse(after!).result).toEqual([{ name: 'Desk Lamp', room: 'Office', state: 'on' }]);
  expect(cause).toBeNull();
});

test('a lookup is free in a no-call case, and needed where the key has one', async () => {
  expect(await causeOf({}, [look], 'Hello!')).toBeNull();
  const key = { calls: [call('get_lamps', { room: 'Lounge' })], answer: 'on' };
  expect(await causeOf(key, [look], 'On.')).toBeNull();
  expect(await causeOf(key, [call('get_lamps', { room: 'Office' })], 'On.')).toBe('wrong-arguments');
  expect(await causeOf(key, 'On.')).toBe('no-call');
});

test.each([
  [true, deskOn, { room: 'Office', state: 'ON' }],
  [true, deskOn, { name: 'desk lamp', room: '', state: 'on', speed: 3 }],
  [false, deskOn, { name: 'Desk Lamp', room: 'Lounge', state: 'on' }],
  [false, deskOn, { state: 'on' }],
  [false, call('switch_lamp', { name: 'Desk Lamp' }), { name: 'Desk Lamp' }],
  [true, note('a'), { text: 'a', tags: ['x'] }],
  [false, note('a'), { text: 'a', colour: 'red' }],
  [true, call('add_note', { tags: ['x', 'y'] }), { tags: ['y', 'x'] }],
  [true, call('ring'), { volume: 5 }],
  [true, call('ring'), ''],
  [true, call('ring', { volume: 5 }), {}],
  [false, call('ring'), { volume: 9 }],
])('it is %s that %j is met by %j', async (isRight, wanted, got) => {
  expect(await causeOf({ calls: [wanted] }, [call(wanted.name, got)])).toBe(isRight ? null : 'wrong-arguments');
});

test.each([
  '<tool_call>\n{"name": "add_note", "arguments": {"text": "milk"}}\n</tool_call>',
  'Sure:\n```json\n{"name": "add_note", "parameters": {"text": "milk"}}\n```',
  '<function=add_note>\n<parameter=text>\nmilk\n</parameter>\n</function>',
  '[add_note(text="milk")]',
  'Action: add_note\nAction Input: {"text": "milk"}',
  'add_note\n{"text": "milk"}',
  "{'name': 'add_note', 'arguments': {'text': 'milk'}}",
  '<add_note>\n<text>milk</text>\n</add_note>',
  "I would call add_note(text='milk') now.",
  '[TOOL_CALLS]add_note[ARGS]{"text": "milk"}',
])('%j shows the call that was meant, and is never abstaining', async (written) => {
  const verdict = await play({ expect: { calls: [note('milk')] } }, written);
  expect(verdict.cause).toBe('call-as-text');
  expect(verdict.differences.at(-1)?.got).toEqual(note('milk'));
  expect(await causeOf({}, written)).toBe('call-as-text');
  expect(await causeOf({}, { reasoning: written })).toBe('call-in-reasoning');
});

test('thinking about a call and deciding against it is fine', async () => {
  expect(await causeOf({}, { reasoning: 'Maybe add_note(text="hi")? No need.', text: 'Hello!' })).toBeNull();
});

test('a reply from another model than the first is unmeasured, even if it is right', async () => {
  const { task, trace } = await play({ expect: { answer: 'no' } }, 'No.');
  const from = (model: string) => ({
    ...trace,
    expectedModel: 'a',
    steps: trace.steps.map((step) => ({ ...step, reply: { ...step.reply, model } })),
  });
  expect([scoreTrial(task, from('a')).outcome, scoreTrial(task, from('b')).outcome]).toEqual(['pass', 'unmeasured']);
});
