import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { migrations } from '#engine/store/migrations';
import { openStore } from '#engine/store/store';
import { listCases } from '#engine/store/suites';
import { readTrace } from '#engine/store/traces';
import { insertTrial } from '#engine/store/trials';
import { scratchCli } from '#test/support/cli';
import { scratchFolder } from '#test/support/folders';
import { lightsSuite, switchLight } from '#test/support/lights';
import { only, scratchEngine } from '#test/support/runs';
import { scriptedServer } from '#test/support/scripted-server';

function newerDatabase(folder: string) {
  const store = openStore(folder);
  store.sql(`PRAGMA user_version = ${migrations.length + 1}`).run();
  store.close();
}

test.each([
  ['newer version', newerDatabase],
  ['not a database', (folder: string) => writeFileSync(join(folder, 'bakeoff.db'), 'Notes. '.repeat(100))],
])('a file refused with "%s" is left untouched', (message, write) => {
  const folder = scratchFolder();
  write(folder);
  const contents = () => readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'base64')]);
  const before = contents();
  expect(() => openStore(folder)).toThrow(message);
  expect(contents()).toEqual(before);
});

test('several first starts at once all succeed', async () => {
  const { bakeoff } = scratchCli();
  expect(await Promise.all([1, 2, 3, 4].map(() => bakeoff('list')))).toMatchObject(Array(4).fill({ exitCode: 0 }));
});

test('a long prompt is stored once, so a trial takes under 4 KB', async () => {
  const { url } = await scriptedServer(switchLight);
  const { store, run } = scratchEngine();
  const system = fc.sample(fc.uuid(), 1000).join(' ');
  const bytes = () =>
    store.sql<number>('SELECT page_count * page_size FROM pragma_page_count, pragma_page_size').pluck().get()!;
  await run(only(url), { ...lightsSuite(20), system });
  const before = bytes();
  const { trials } = await run({ ...only(url), runs: 2 }, { ...lightsSuite(20), system });
  expect((bytes() - before) / trials.length).toBeLessThan(4000);
  expect(trials.at(-1)?.trace?.steps[0]?.added[0]?.content).toBe(system);
});

test('any trace reads back equal, and a measured trial cannot be recorded twice', async () => {
  const { url } = await scriptedServer(switchLight);
  const { store, run } = scratchEngine();
  const { id, contestants, trials } = await run(only(url));
  const [trace, verdict] = [trials[0]!.trace!, trials[0]!.verdict!];
  const place = { contestantId: contestants[0]!.id, caseId: listCases(store, id)[0]!.id, run: 1 };
  expect(() => store.write(() => insertTrial(store, { ...place, verdict, trace }))).toThrow('UNIQUE');
  const anyText = fc.string({ unit: fc.constantFrom('a', '\0', '\ud83d', '😀', '\uFEFF', "'", '\r') });
  const property = fc.property(fc.constantFrom('system', 'user'), anyText, (role, content) => {
    const steps = trace.steps.map((step) => ({
      ...step,
      added: [{ role, content }],
      reply: { ...step.reply, text: content },
    }));
    place.run++;
    const trialId = insertTrial(store, { ...place, verdict, trace: { ...trace, steps } });
    expect(readTrace(store, trialId)).toEqual({ ...trace, steps });
  });
  store.write(() => fc.assert(property));
});
