import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { InputError } from '#engine/errors';
import { readPlan } from '#engine/runner/read-plan';
import { checkSuite } from '#engine/suites/check-suite';
import { builtInSuiteNames, loadSuite } from '#engine/suites/load-suite';
import { yamlFolder } from '#test/support/cli';

const FILES = {
  'bakeoff.yaml': `runs: 2
contestants:
  - name: a
    url: http://127.0.0.1:1/v1
    sampling: { temperature: 0.7 }
suites: [./suite.yaml]
`,
  'suite.yaml': `name: lamps
kind: tool-call
fixture: lamps.yaml
cases: cases.ndjson
system: |
  It is {{clock}}.
  {{lamps: name}}
tools:
  - { name: look, lookup: true, parameters: { properties: { name: {} } }, rows: { from: lamps, where: { name: name } } }
  - name: dim
    parameters: { properties: { name: { type: string }, level: { type: integer } }, required: [name] }
    rows: { from: lamps, where: { name: name } }
clock: 2026-03-04T09:30
`,
  'lamps.yaml': 'lamps:\n  - { name: Desk }\n',
  'cases.ndjson': `{"id": "dim", "prompt": "Dim it", "expect": {"calls": [{"name": "dim", "arguments": {"name": "Desk", "level": 5}}]}}

{"id": "chat", "prompt": "Hello", "expect": {"calls": []}}
`,
};
type Name = keyof typeof FILES;

const read = (changed: object) => readPlan(join(yamlFolder({ ...FILES, ...changed }), 'bakeoff.yaml'));
const edited = (name: Name, from: string, to: string) => read({ [name]: FILES[name].replace(from, () => to) });

test.each<[Name, string, string, number, string]>([
  ['bakeoff.yaml', 'runs', 'run', 1, 'Did you mean "runs"'],
  ['bakeoff.yaml', 'runs: 2', 'colour: red\nflavour: mint', 1, 'Unknown keys "colour" and "flavour". Use'],
  ['bakeoff.yaml', 'runs: 2', 'kind: code\ncases: []', 1, 'This is a suite'],
  ['bakeoff.yaml', 'runs: 2', 'runs: 0', 1, 'at least 1'],
  ['bakeoff.yaml', 'runs: 2', 'runs: two', 1, 'Should be a number'],
  ['bakeoff.yaml', 'runs: 2', 'runs: 2\nruns: 3', 2, 'unique'],
  ['bakeoff.yaml', 'suites', '---\nsuites', 6, 'a second document'],
  ['bakeoff.yaml', 'runs: 2', 'concurrency: lots', 1, 'auto'],
  ['bakeoff.yaml', 'runs: 2', 'concurrency: 0', 1, '1'],
  ['bakeoff.yaml', 'temperature', 'temprature', 5, 'Did you mean "temperature"'],
  ['bakeoff.yaml', '    url', '\turl', 4, 'indentation'],
  ['bakeoff.yaml', 'url: http://127.0.0.1:1/v1', 'gguf: gone.gguf', 4, 'There is no file'],
  ['bakeoff.yaml', 'url: http://127.0.0.1:1/v1', 'model: m', 3, 'exactly one of'],
  ['bakeoff.yaml', 'http://', 'http://me:secret@', 4, 'api_key_env'],
  ['bakeoff.yaml', 'sampling: { temperature: 0.7 }', 'api_key_env: NO_SUCH_KEY', 5, 'NO_SUCH_KEY is not set'],
  ['bakeoff.yaml', 'suites', '  - { name: a, url: 127.0.0.1:2 }\nsuites', 6, 'used twice'],
  ['bakeoff.yaml', './suite.yaml', 'calender', 6, 'Did you mean "calendar"'],
  ['bakeoff.yaml', 'runs: 2', '```yaml\nruns: 2', 1, 'Remove the ```'],
  ['bakeoff.yaml', 'runs: 2', 'runs:\u00a02', 1, 'no-break spaces'],
  ['suite.yaml', '2026-03-04T09:30', '04/03/2026 09:30', 13, 'year first'],
  ['suite.yaml', 'tool-call', 'toolcall', 2, 'tool-call'],
  ['suite.yaml', 'lookup', 'look_up', 9, 'Did you mean "lookup"'],
  ['suite.yaml', 'from: lamps', 'from: lamp', 9, 'Did you mean "lamps"'],
  ['suite.yaml', 'lamps.yaml', 'gone.yaml', 3, 'Check the path'],
  ['suite.yaml', 'cases.ndjson', 'gone.ndjson', 4, 'Check the path'],
  ['suite.yaml', '{{lamps: name}}', '{{lamps: nmae}}', 5, 'Did you mean "name"'],
  ['suite.yaml', 'where: { name: name }', 'where: { name: nmae }', 9, 'Did you mean "name"'],
  ['lamps.yaml', '{ name: Desk }', 'Desk', 2, 'key: value'],
  ['cases.ndjson', '"Hello",', '"Hello"', 3, 'one whole JSON object'],
  ['cases.ndjson', '{"id": "dim"', '[\n{"id": "dim"', 1, 'A list starts here'],
  ['cases.ndjson', '{"id": "dim"', '{\n"id": "dim"', 1, 'spread over several lines'],
  ['cases.ndjson', '{"id": "dim"', '```jsonl\n{"id": "dim"', 1, 'Remove the ```'],
  ['cases.ndjson', '{"id": "chat"', '// Small talk\n{"id": "chat"', 3, 'no comments'],
  ['cases.ndjson', '"calls": []', '"call": []', 3, 'Did you mean "calls"'],
  ['cases.ndjson', '"chat"', '"dim"', 3, 'used twice'],
  ['cases.ndjson', '"name": "dim"', '"name": "dimm"', 1, 'Did you mean "dim"'],
  ['cases.ndjson', '5', '{"$anyof": [5]}', 1, 'Did you mean "$any_of"'],
  ['cases.ndjson', '5', '{"$between": [1, 9], "$optional": 5}', 1, 'by itself'],
])('in %s, %j written as %j is refused at line %i', (name, from, to, line, fix) => {
  for (const expected of [InputError, `${name}:${line}: `, fix]) expect(() => edited(name, from, to)).toThrow(expected);
});

test.each<[string, (text: string) => string]>([
  ['a byte-order mark', (text) => `\uFEFF${text}`],
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['CR', (text) => text.replaceAll('\n', '\r')],
  ['a space before the time', (text) => text.replace('T09', ' 09')],
  ['blank lines around them', (text) => `\n \n${text}\n\n`],
])('files with %s read as clean ones do', (_, save) => {
  const saved = Object.fromEntries(Object.entries(FILES).map(([name, text]) => [name, save(text)]));
  expect(read(saved).suites[0]?.suite).toEqual(read({}).suites[0]?.suite);
});

test.each([
  ['UTF-8', Buffer.from(`\uFEFF${FILES['suite.yaml']}`, 'utf16le')],
  ['Empty', ''],
  ['limit of 16 MiB', Buffer.alloc(17 * 2 ** 20)],
  [
    'alias',
    stringify({ name: 'x' }) +
      Array.from(
        'abcdefgh',
        (key, at) =>
          `${key}: &a${at} [${Array(9)
            .fill(at ? `*a${at - 1}` : 'x')
            .join()}]\n`,
      ).join(''),
  ],
])('a file is refused with "%s"', (message, content) => {
  expect(() => read({ 'suite.yaml': content })).toThrow(new RegExp(`suite\\.yaml.*${message}`));
});

test.each(['suite.yaml', 'cases.ndjson'])('%s is refused for its nesting before it is parsed', (name) => {
  expect(() => read({ [name]: `\n{"a": ${'['.repeat(2 ** 21)}` })).toThrow(`${name}:2: Nested over 64 levels`);
});

test('brackets in a long text are not nesting', () => {
  const prompt = '"[\\'.repeat(2 ** 19);
  expect(edited('cases.ndjson', '"Hello"', JSON.stringify(prompt)).suites[0]?.suite.cases[1]).toMatchObject({ prompt });
});

test('a llama-swap command with no-break spaces is refused', () => {
  const bakeoff = 'contestants: [{ name: a, llama_swap: swap.yaml }]\nsuites: [./suite.yaml]';
  const config = 'models: { a: { cmd: llama-server\u00a0-m\u00a0a.gguf } }';
  expect(() => read({ 'bakeoff.yaml': bakeoff, 'swap.yaml': config })).toThrow('no-break spaces');
});

describe('checking a suite', () => {
  test.each(builtInSuiteNames())('%s is sound', async (name) =>
    expect(await checkSuite(loadSuite(name, '.'))).toEqual([]),
  );

  test.each([
    ['"level": 5', '"level": "low"', 1, 'must be integer'],
    ['"level": 5', '"level": {"$any_of": [5, "low"]}', 1, 'must be integer'],
    ['"level"', '"levle"', 1, 'Did you mean "level"'],
    ['"name": "Desk", ', '', 1, "required property 'name'"],
    ['"Desk"', '"Attic"', 1, 'Attic'],
    ['"Desk"', '{"$any_of": ["Desk", "Attic"]}', 1, 'Attic'],
    ['"level": 5', '"level": {"$between": [9, 1]}', 1, 'cannot pass'],
    ['"calls": []', '"calls": [{"name": "look", "arguments": {"name": "Attic"}}]', 3, 'Attic'],
    ['"calls": []', '"answer": {"contains": "a lamp", "excludes": ["lamp"]}', 3, 'cannot pass'],
    ['"calls": []', '"answer": ""', 3, 'says nothing passes'],
    ['"calls": []}', '"calls": []}, "alternatives": [{}]', 3, 'unreachable'],
    ['Hello', 'Dim it', 3, 'same messages'],
  ])('%s written as %s is found', async (from, to, line, message) => {
    expect(await checkSuite(edited('cases.ndjson', from, to).suites[0]!)).toMatchObject([
      { place: expect.stringContaining(`cases.ndjson:${line}`), message: expect.stringContaining(message) },
    ]);
  });
});
