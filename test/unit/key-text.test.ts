import { expect, test } from 'vitest';
import { suiteSchema, tasksOf } from '#shared/suite';
import { keyText } from '#shared/suite/key-text';

const textOf = (kind: string, fields: object) =>
  keyText(
    tasksOf(suiteSchema.parse({ name: 's', domain: 'd', kind, cases: [{ id: 'c', prompt: 'Go', ...fields }] }))[0]!,
  );

test('a key is shown without its empty defaults, but with the empty values that it asks for', () => {
  const calls = [{ name: 'list' }, { name: 'tag', arguments: { tags: [] } }];
  expect(textOf('tool-call', { expect: { calls }, alternatives: [{ answer: 'none' }, { calls: [] }] })).toBe(
    'calls:\n  - name: list\n  - name: tag\n    arguments:\n      tags: []\n# or\nanswer: none\n# or\ncalls: []',
  );
  expect(textOf('agent', { expect: { files: { 'a.txt': { contains: 'A' } } } })).toBe(
    'files:\n  a.txt:\n    contains: A\n    exists: true',
  );
});
