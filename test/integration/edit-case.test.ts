import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { caseStats } from '#engine/store/suite-uses';
import { checkDraft, readCase, saveCase } from '#engine/suites/edit-case';
import { listLibrary } from '#engine/suites/library';
import { scratchFolder } from '#test/support/folders';
import { lightsSuite, switchLight } from '#test/support/lights';
import { scratchEngine } from '#test/support/runs';
import { scriptedServer } from '#test/support/scripted-server';

const HEAD = 'name: quiz\nkind: tool-call\n';
const SUITE = `${HEAD}cases:
  - { id: a, prompt: A, expect: &yes { answer: 'yes' } }
  - id: b # the second
    prompt: B
    expect: *yes
`;

test("a draft may use the file's anchors, and its problems are given by its own lines", async () => {
  const source = join(scratchFolder({ 's.yaml': SUITE }), 's.yaml');
  const check = (text: string) => checkDraft({ source, id: 'b', text });
  const text = readCase(source, 'b');
  expect(await check(text)).toEqual([]);
  expect(await check(text.replace('prompt', 'promt'))).toContainEqual({
    line: 2,
    message: expect.stringContaining('"prompt"?'),
    isError: true,
  });
  expect(await check(`${text}\nalternatives:\n  - *yes`)).toEqual([
    { line: 5, message: expect.stringContaining('repeats'), isError: false },
  ]);
  for (const twin of [text.replace('id: b', 'id: a'), '{ id: a, prompt: C, expect: {} }']) {
    expect(await check(twin)).toMatchObject([{ message: expect.stringContaining('"a" is used twice'), isError: true }]);
  }
  expect(await check('')).toMatchObject([{ isError: true }]);
});

test('a save that would break the suite, or undo a change made elsewhere, writes nothing', () => {
  const source = join(scratchFolder({ 's.yaml': SUITE }), 's.yaml');
  const original = readCase(source, 'a');
  expect(() => saveCase({ source, id: 'a', text: original.replace('&yes ', '') }, original)).toThrow(/alias/);
  const elsewhere = SUITE.replace('prompt: A', 'prompt: Changed');
  writeFileSync(source, elsewhere);
  expect(() => saveCase({ source, id: 'a', text: original }, original)).toThrow('since you began');
  expect(readFileSync(source, 'utf8')).toBe(elsewhere);
});

test('a case of an NDJSON file is edited as YAML, through a link and with its mode kept', async () => {
  const other = '{"id": "b",  "prompt": "B", "expect": {"answer": 2}}\n';
  const folder = scratchFolder({
    's.yaml': `${HEAD}cases: link.ndjson\n`,
    'c.ndjson': `{"id":"a","prompt":"A","expect":{"answer":"007"}}\n${other}`,
  });
  const [source, file, link] = [join(folder, 's.yaml'), join(folder, 'c.ndjson'), join(folder, 'link.ndjson')];
  symlinkSync(file, link);
  chmodSync(file, 0o600);
  const original = readCase(source, 'a');
  expect(await checkDraft({ source, id: 'a', text: original.replace('answer', 'anser') })).toMatchObject([{ line: 4 }]);
  saveCase({ source, id: 'a', text: original.replace('prompt: A', 'prompt: Who?') }, original);
  expect(readFileSync(file, 'utf8')).toBe(`{"id":"a","prompt":"Who?","expect":{"answer":"007"}}\n${other}`);
  expect([lstatSync(link).isSymbolicLink(), statSync(file).mode & 0o777]).toEqual([true, 0o600]);
});

test('editing a built-in suite makes one copy, which the library then lists', () => {
  const { store } = scratchEngine();
  const draft = { source: 'todo', id: null, text: 'id: mine\nprompt: Hello.\nexpect: { calls: [] }' };
  const { source } = saveCase(draft, null);
  expect(readCase(source, 'mine')).toBe(draft.text);
  expect(listLibrary(store)).toContainEqual(expect.objectContaining({ source, origin: 'copy', error: null }));
  expect(() => saveCase(draft, null)).toThrow('already a copy');
});

test("a case's figures tell a flaky case from one that separates contestants", async () => {
  const good = await scriptedServer(switchLight);
  const poor = await scriptedServer((asked) =>
    asked.prompt.endsWith('0') || asked.body.seed! % 2 ? 'No.' : switchLight(asked),
  );
  const { store, run } = scratchEngine();
  const contestants = [
    { name: 'good', url: good.url },
    { name: 'poor', url: poor.url },
  ];
  const { id } = await run({ contestants, runs: 2 }, lightsSuite(2));
  expect(Object.fromEntries(caseStats(store, id, 'lights'))).toEqual({
    'room-0': { passed: 2, measured: 4, repeated: 2, flaky: 0, separates: true },
    'room-1': { passed: 3, measured: 4, repeated: 2, flaky: 1, separates: false },
  });
});
