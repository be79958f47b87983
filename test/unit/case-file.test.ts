import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { CaseFile } from '#engine/suites/case-file';
import { builtInSuiteNames } from '#engine/suites/load-suite';
import { openSuite } from '#engine/suites/open-suite';
import { scratchFolder } from '#test/support/folders';

const BLOCK = `# Heading
name:   lamps   # spaced as its author likes
cases:
  # First
  - id: a
    prompt: |
      Two

      lines
    expect: {answer: 'x'}   # why

  # Second
  - { id: b, prompt: B, expect: { answer: x } } # short
  - &shared
    id: c
    alternatives:
    - answer: y  # close enough
    prompt: C
  - id: d
    alternatives: []
    note: |
      Last

domain: after
`;
const cases = [{ id: 'a' }, { id: 'b', alternatives: [{ answer: 'y' }] }, { id: 'c', alternatives: [] }];
const FILES = {
  'block.yaml': BLOCK,
  'windows.yaml': `\uFEFF${BLOCK.replaceAll('\n', '\r\n')}`,
  'unindented.yaml': 'cases:\n- id: a\n- id: b\n  prompt: no final newline',
  'flow.yaml': 'cases: [{id: a},\n  {id: b, alternatives: [{answer: y},],}]\n',
  'pretty.json': JSON.stringify({ cases }, null, 2),
  'cases.ndjson': `\uFEFF${cases.map((each) => JSON.stringify(each)).join('\r\n\r\n')}`,
};

function isSubsequence(old: string, now: string) {
  let at = 0;
  for (let index = 0; index < now.length; index++) if (now[index] === old[at]) at++;
  return at === old.length;
}

describe.each(Object.entries(FILES))('%s', (name, text) => {
  const open = () => new CaseFile(join(scratchFolder({ [name]: text }), name), name.endsWith('ndjson'));
  const casesIn = (written: string): { alternatives?: unknown[] }[] => {
    if (name.endsWith('ndjson')) return written.match(/\S.*/g)!.map((line) => JSON.parse(line));
    return (name.endsWith('json') ? JSON.parse(written) : parse(written)).cases;
  };
  const before = casesIn(text);

  test('a new alternative, whatever its text, only adds bytes and changes only its case', () => {
    const file = open();
    const answers = fc.oneof(
      fc.string(),
      fc.string({ unit: 'grapheme' }),
      fc.constantFrom('a\nb', '007', 'no', '# x', "it's: [x]"),
    );
    const property = fc.property(fc.nat(before.length - 1), answers, (index, answer) => {
      const to = before[index]!.alternatives ?? [];
      const edited = file.edit(index, [{ path: ['alternatives'], append: { answer }, to }]);
      expect(casesIn(edited)).toEqual(before.with(index, { ...before[index], alternatives: [...to, { answer }] }));
      expect(isSubsequence(text, edited)).toBe(true);
      if (text.includes('\r\n')) expect(edited).not.toMatch(/[^\r]\n/);
    });
    fc.assert(property, { seed: 4, numRuns: 60 });
  });

  test('cases are read, added, replaced and removed one at a time', () => {
    const file = open();
    const added = { id: 'z', tags: ['t'] };
    const written = file.keepsYaml ? 'id: z\ntags:\n  - t' : JSON.stringify(added);
    expect(casesIn(file.add(written))).toEqual([...before, added]);
    for (const index of before.keys()) {
      expect(parse(`${file.read(index)}\n`)).toEqual(before[index]);
      expect(casesIn(file.replace(index, written))).toEqual(before.with(index, added as never));
      expect(casesIn(file.remove(index))).toEqual(before.toSpliced(index, 1));
    }
  });
});

test('removing a case leaves the comments of its neighbours', () => {
  const file = new CaseFile(join(scratchFolder({ 's.yaml': BLOCK }), 's.yaml'), false);
  expect(file.remove(1)).toBe(BLOCK.replace(/.*# short\n/, ''));
  expect(file.remove(0)).toContain('# Second');
});

test.each(builtInSuiteNames())('each case of %s goes through the editor unchanged', (name) => {
  const { caseFile, loaded } = openSuite(name);
  for (const index of loaded.suite.cases.keys())
    expect(caseFile.replace(index, caseFile.read(index)) === caseFile.text).toBe(true);
});
