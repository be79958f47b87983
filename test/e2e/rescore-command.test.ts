import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { shippedPath } from '#engine/paths';
import { builtInSuiteNames, suiteFileOf } from '#engine/suites/load-suite';
import { scratchCli } from '#test/support/cli';
import { lightsSuite, switchLight } from '#test/support/lights';
import { programOrSkip } from '#test/support/programs';
import { scriptedServer } from '#test/support/scripted-server';

test('rescore prints what flipped, runs changed cases again, and leaves them owed when the server is down', async () => {
  const server = await scriptedServer(switchLight);
  const { folder, bakeoff, output, trials } = scratchCli({
    'bakeoff.yaml': {
      runs: 1,
      concurrency: 1,
      contestants: [{ name: 'a', url: server.url }],
      suites: ['./suite.yaml'],
    },
    'suite.yaml': lightsSuite(2),
  });
  const file = join(folder, 'suite.yaml');
  const edit = (from: string, to: string) => writeFileSync(file, readFileSync(file, 'utf8').replace(from, to));
  await output('run', 'bakeoff.yaml');
  edit('room: room 0', 'room: hall');
  edit('Light on in room 1', 'Light on in Room 1');
  expect((await bakeoff('run', 'bakeoff.yaml', '--into', 'latest')).stderr).toContain('bakeoff rescore');
  expect(await output('rescore', '--dry-run')).toContain('1 flipped, 1 to run again');
  expect(await output('rescore')).toMatch(/lights\/room-0 +1 +pass +fail/);
  expect(await trials()).toMatchObject([
    { id: '1', outcome: 'fail' },
    { id: '3', outcome: 'pass' },
  ]);
  expect(await output('show', '1')).toMatch(/earlier +[\d :-]+, pass/);

  server.close();
  edit('Room 1', 'the shed');
  expect(await bakeoff('rescore')).toMatchObject({
    exitCode: 0,
    stderr: expect.stringMatching(/cannot be reached[^]*bakeoff resume/),
  });
  expect(await trials()).toHaveLength(1);
});

test.runIf(programOrSkip('bwrap'))('the starter of each kind is sound', async () => {
  const { output } = scratchCli();
  const kinds = ['tool-call', 'code', 'agent'];
  for (const kind of kinds)
    expect(readFileSync(await output('tasks', 'new', kind, '--kind', kind), 'utf8')).toContain(`kind: ${kind}`);
  expect((await output('tasks', 'check', ...kinds.map((kind) => `./${kind}`))).match(/sound/g)).toHaveLength(3);
});

test('the published schemas take the shipped files, and refuse a misspelt key', () => {
  const ajv = new Ajv({ strict: false, validateFormats: false });
  const read = (file: string) => parse(readFileSync(file, 'utf8'), { merge: true, maxAliasCount: -1 });
  const [isSuite, isBakeoff] = ['suite', 'bakeoff'].map((name) =>
    ajv.compile(JSON.parse(readFileSync(shippedPath('schemas', `${name}.schema.json`), 'utf8'))),
  );
  for (const name of builtInSuiteNames())
    expect(isSuite!(read(suiteFileOf(name)!)) || [name, isSuite!.errors]).toBe(true);
  const demo = read(shippedPath('fixtures', 'demo.yaml'));
  expect(isBakeoff!(demo) || isBakeoff!.errors).toBe(true);
  expect(isBakeoff!({ ...demo, rusn: 3 })).toBe(false);
  const suite = lightsSuite(1);
  expect(isSuite!(suite)).toBe(true);
  expect(isSuite!({ ...suite, cases: [{ ...suite.cases[0], alternatvies: [] }] })).toBe(false);
});
