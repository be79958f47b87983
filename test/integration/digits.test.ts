import { expect, test } from 'vitest';
import { isSameOutput } from '#engine/scoring/judge-check';
import { checkSuite } from '#engine/suites/check-suite';
import { loadSuite } from '#engine/suites/load-suite';
import { differsOnlyInForm } from '#engine/triage/form';
import { scratchFolder } from '#test/support/folders';
import { call, playIn } from '#test/support/scoring';

const load = (suite: string, files = {}) => loadSuite('./s.yaml', scratchFolder({ 's.yaml': suite, ...files }));
const ID = '9007199254740993';
const NEIGHBOUR = '9007199254740992';
const toolSuite = (schema: string, cases: string) =>
  `{ name: s, kind: tool-call, tools: [{ name: t, parameters: { properties: { v: ${schema} } } }], cases: ${cases} }`;

async function takes({ suite }: ReturnType<typeof load>, values: string[]) {
  const plays = values.map((value) => playIn(suite, suite.cases[0]!, [call('t', `{"v": ${value}}`)]));
  const verdicts = await Promise.all(plays);
  return values.filter((_value, index) => verdicts[index]?.outcome === 'pass');
}

test.each([
  ['{ type: string }', '"1.10"', ['"1.10"'], ['"1.1"', '1.1']],
  ['{ type: string }', '1.10', ['"1.10"'], ['"1.1"']],
  ['{ type: string }', '1.1', ['"1.1"', '1.1'], ['"1.10"']],
  ['{ type: string }', '{ $any_of: [1.10, 1.2] }', ['"1.10"', '"1.2"'], ['"1.1"', '"1.20"']],
  ['{ type: string }', '007', ['"007"'], ['"7"', '7']],
  ['{ type: array, items: { type: string } }', '[1.10, 1.2]', ['["1.10", "1.2"]'], ['["1.10", "1.20"]']],
  ['{ properties: { w: { type: string } } }', '{ w: 1.1 }', ['{"w": "1.1"}'], ['{"w": "1.10"}']],
  ['{ anyOf: [{ type: string }, { type: "null" }] }', '1.1', ['"1.1"'], ['"1.10"']],
  ['{ type: number }', '"1.10"', ['1.1', '"1.100"'], ['1.11']],
  ['{ type: integer }', '07', ['7'], ['70']],
  ['{ type: integer }', ID, [ID, `"${ID}"`], [NEIGHBOUR]],
  ['{ type: string }', `"${ID}"`, [ID, `"${ID}"`], [`"${NEIGHBOUR}"`]],
  ['{}', '1.10', ['1.1', '"1.10"'], ['1.11']],
  ['{}', '"1.10"', ['"1.10"'], ['"1.1"']],
])('under the schema %s, the key %s takes %j and not %j', async (schema, key, right, wrong) => {
  const cases = `[{ id: a, prompt: Go, expect: { calls: [{ name: t, arguments: { v: ${key} } }] } }]`;
  expect(await takes(load(toolSuite(schema, cases)), [...right, ...wrong])).toEqual(right);
});

test('a long id in an NDJSON key keeps its digits, and is sound', async () => {
  const loaded = load(toolSuite('{ type: integer }', 'c.ndjson'), {
    'c.ndjson': `{"id": "a", "prompt": "Go", "expect": {"calls": [{"name": "t", "arguments": {"v": ${ID}}}]}}`,
  });
  expect(await takes(loaded, [ID, NEIGHBOUR])).toEqual([ID]);
  expect(await checkSuite(loaded)).toEqual([]);
});

test('unquoted digits stay as written wherever a suite takes text', () => {
  const code = '{ name: s, kind: code, cases: [{ id: 1.10, prompt: Go, checks: [{ stdin: 2.0, stdout: 2.50 }] }] }';
  expect(load(code).suite.cases).toMatchObject([{ id: '1.10', checks: [{ stdin: '2.0', stdout: '2.50' }] }]);
  const key = '{ files: { V: { contains: 1.10 } }, commands: [{ run: x, seconds: 1.0 }] }';
  expect(
    load(`{ name: s, kind: agent, cases: [{ id: a, prompt: Go, files: { V: 1.0 }, expect: ${key} }] }`).suite.cases,
  ).toMatchObject([{ files: { V: '1.0' }, expect: { files: { V: { contains: '1.10' } } } }]);
});

test.each<[string | number, string[], string[]]>([
  ['1.10', ['1.10\n'], ['1.1', '1.100']],
  ['1.1', ['1.1', '1.1000000000000001'], ['1.10']],
  [1.1, ['1.10'], ['1.11', '1.1 1.1']],
  ['a 8\nb 0', [' a  8.0 \r\nb -0.0\n\n'], ['a 8 b 0', 'A 8\nb 0', 'a 8\n\nb 0']],
  ['007', ['007'], ['7']],
  ['+5', ['+5.0'], ['5']],
  [ID, [ID], [NEIGHBOUR]],
])('the output %j takes %j and not %j', (expected, right, wrong) => {
  expect([...right, ...wrong].filter((got) => isSameOutput(expected, got))).toEqual(right);
});

test('triage does not blame the key for another version or code', () => {
  const isForm = (expected: string, got: string) => differsOnlyInForm([{ at: 't.v', expected, got }], '');
  expect([isForm('1.10', '1.1'), isForm('007', '7'), isForm('Room 7', 'room_7.0')]).toEqual([false, false, true]);
});
