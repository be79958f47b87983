import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { confirmBakeoff, disclose } from '#engine/exchange/bundle/disclose';
import { DERIVED_TABLES } from '#engine/exchange/bundle/format';
import { exportBakeoff } from '#engine/exchange/export/export-bakeoff';
import { importPaths } from '#engine/exchange/import/import-paths';
import { offerAnswer } from '#engine/rescore/accept-answer';
import { previewRescore, rescore } from '#engine/rescore/rescore';
import { formOf } from '#engine/runner/bakeoff-form';
import { borrowServer } from '#engine/runner/borrow-server';
import { duplicateBakeoff } from '#engine/runner/manage-bakeoff';
import { listBakeoffs, readBakeoff } from '#engine/store/bakeoffs';
import { readCalibrations, saveCalibration } from '#engine/store/calibrations';
import { carriedCalibrations } from '#engine/store/imports';
import { appendLog } from '#engine/store/logs';
import type { Store } from '#engine/store/store';
import { knownSources } from '#engine/store/suite-uses';
import { bakeoffTables } from '#engine/store/tables';
import { addTagEntry, saveTags, tagHistory } from '#engine/store/tags';
import { findTrials } from '#engine/store/trial-queries';
import { refreshSuggestions } from '#engine/triage/refresh';
import { calibrationSchema } from '#shared/calibration';
import { scratchFolder } from '#test/support/folders';
import { lightsSuite, switchLight } from '#test/support/lights';
import { only, planFor, scratchEngine } from '#test/support/runs';
import { scriptedServer } from '#test/support/scripted-server';

/** A table that is in neither this list nor a bundle is lost on the way. */
const OF_THE_MACHINE = [
  'added_suites',
  'calibrations',
  'model_statuses',
  'packed_blocks',
  'packed_trials',
  'sqlite_sequence',
];

const bundleOf = async (store: Store) =>
  (await exportBakeoff(store, 'latest', 'bundle', join(scratchFolder(), 'b.bakeoff')))[0]!;
const carry = async (from: Store, to: Store) => importPaths(to, [await bundleOf(from)]);
const trialsOf = (store: Store) => [...findTrials(store, readBakeoff(store, 'latest').id, {})];
const tableNames = (store: Store) =>
  store.sql<string>("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
const tag = (owner: 'model' | 'harness') => ({ owner, kind: null, note: null });

async function edited(store: Store, edit: (text: string) => string) {
  const path = await bundleOf(store);
  writeFileSync(path, gzipSync(edit(gunzipSync(readFileSync(path)).toString())));
  return path;
}

async function twoMachines() {
  const { url, requests } = await scriptedServer((asked) => (asked.prompt.endsWith('1') ? 'No.' : switchLight(asked)));
  const [laptop, box] = [scratchEngine(), scratchEngine()];
  const { id, trials, contestants } = await box.run(only(url), lightsSuite(3));
  const allow = () => confirmBakeoff(laptop.store, id, disclose(laptop.store, readBakeoff(laptop.store, id)).digest);
  return { url, requests, box, laptop, id, trials, allow, contestantId: contestants[0]!.id };
}

test('every row of every table arrives', async () => {
  const { box, laptop, id, trials, contestantId } = await twoMachines();
  const { store } = box;
  store.sql('UPDATE trials SET replaced = 1 WHERE id = ?').run(trials[0]!.id);
  await box.finish({ resume: id });
  store
    .sql('INSERT INTO verdicts (trial_id, scored_at, body) SELECT trial_id, scored_at + 1, body FROM verdicts')
    .run();
  store.sql('INSERT INTO memory_samples VALUES (?, 5, 900)').run(contestantId);
  appendLog(store, contestantId, [{ at: 5, text: 'loaded' }]);
  addTagEntry(store, trials[1]!.id, { uid: 'one', at: 5, tag: tag('model') });
  refreshSuggestions(store, id);
  await carry(store, laptop.store);

  const carried = bakeoffTables(store).map(({ name }) => name);
  expect([...carried, ...OF_THE_MACHINE].sort()).toEqual(tableNames(store).sort());
  const dump = (from: Store) =>
    carried
      .filter((name) => !DERIVED_TABLES.includes(name))
      .map((name) =>
        from
          .sql<object>(`SELECT * FROM ${name}`)
          .all()
          .map((row) => ({ ...row, name_: name, trust: 0, copied_at: 0, edits: 0 })),
      );
  expect(dump(laptop.store)).toEqual(dump(store));
  const before = dump(store);
  for (const to of [laptop.store, store]) {
    expect((await carry(laptop.store, to)).bakeoffs).toMatchObject([{ id, trials: 0, tags: 0 }]);
    expect(dump(to)).toEqual(before);
  }
});

test('a table that is added later is carried without an edit', () => {
  const { store } = scratchEngine();
  store
    .sql('CREATE TABLE stars (id INTEGER PRIMARY KEY, trial_id INTEGER REFERENCES trials ON DELETE CASCADE, n INTEGER)')
    .run();
  expect(bakeoffTables(store).at(-1)).toMatchObject({ name: 'stars', serial: 'id', key: ['trial_id', 'n'] });
});

test("calibrations come along to be shown, and an agent's key stays behind", async () => {
  const { box, laptop, id } = await twoMachines();
  const calibration = calibrationSchema.parse({
    name: 'a',
    path: '/models/a.gguf',
    ceiling: 8192,
    limit: 'memory',
    loads: 1,
    loadOnly: true,
    predicted: 8192,
    usedMiB: 1,
    budgetMiB: 2,
    memorySource: 'nvidia',
    mebibytesPerToken: 1,
    withSmallerCache: [],
    probes: [],
    options: {},
    args: [],
    base: '/',
    program: '/bin/server',
    isOwnProgram: true,
    basis: { weights: 'abc', build: 'b1', flags: [], hardware: 'A card' },
    measuredAt: 1,
  });
  saveCalibration(box.store, calibration);
  box.store
    .sql(
      `UPDATE contestants SET configuration = json_set(configuration, '$.sha256', 'abc'), entry = json_set(entry, '$.harness.env.SEARCH_KEY', 'hush', '$.harness.env.MODE', 'fast')`,
    )
    .run();
  await carry(box.store, laptop.store);
  const [arrived] = readBakeoff(laptop.store, id).contestants;
  expect(carriedCalibrations(laptop.store, arrived!.id)).toEqual([calibration]);
  expect(readCalibrations(laptop.store)).toEqual([]);
  expect(arrived?.entry?.harness.env).toEqual({ SEARCH_KEY: '[key]', MODE: 'fast' });
});

test('tags go both ways, the newer wins, and new trials and verdicts follow', async () => {
  const { box, laptop, id, trials } = await twoMachines();
  // So that the same trial has another id on each machine.
  await laptop.run(only((await scriptedServer(switchLight)).url));
  await carry(box.store, laptop.store);
  addTagEntry(box.store, trials[1]!.id, { uid: 'early', at: 5, tag: tag('model') });
  saveTags(laptop.store, new Map([[trialsOf(laptop.store)[1]!.id, tag('harness')]]));
  await box.finish({ resume: id, moreRuns: 1 });
  const suite = lightsSuite(3);
  writeFileSync(
    readBakeoff(box.store, id).suites[0]!.source,
    JSON.stringify({ ...suite, cases: suite.cases.map((each) => ({ ...each, alternatives: [{ calls: [] }] })) }),
  );
  expect((await rescore(box.store, id)).flipped).toBe(2);

  expect((await carry(laptop.store, box.store)).bakeoffs).toMatchObject([{ trials: 0, tags: 1 }]);
  expect((await carry(box.store, laptop.store)).bakeoffs).toMatchObject([{ trials: 3, tags: 1 }]);
  for (const { store } of [box, laptop]) {
    expect(tagHistory(store, trialsOf(store)[2]!.id).map((entry) => entry.tag?.owner)).toEqual(['harness', 'model']);
    expect(readBakeoff(store, id)).toMatchObject({ settings: { runs: 2 }, contestants: [{ passed: 6, failed: 0 }] });
  }
});

test('an imported bakeoff does nothing until it is confirmed, and again once it has changed', async () => {
  const { url, requests, box, laptop, id, trials, allow } = await twoMachines();
  const { store } = laptop;
  await carry(box.store, store);
  const bakeoff = readBakeoff(store, id);
  const { signal } = new AbortController();
  requests.length = 0;
  for (const act of [
    () => laptop.start({ resume: id, moreRuns: 1 }),
    () => laptop.start({ plan: planFor(only(url), lightsSuite(4)), into: id }),
    () => borrowServer(store, { bakeoff, contestant: bakeoff.contestants[0]!, signal }, () => Promise.resolve()),
    () => rescore(store, id),
    () => previewRescore(store, bakeoff),
    () => offerAnswer(store, trials[1]!.id, 0),
    () => duplicateBakeoff(store, id),
    () => formOf(bakeoff),
  ])
    await expect(async () => act()).rejects.toThrow(`bakeoff confirm ${id}`);
  expect([requests, knownSources(store)]).toEqual([[], []]);
  expect(disclose(store, bakeoff).parts[0]?.facts).toContainEqual(['Contacts', url]);
  expect(() => confirmBakeoff(store, id, 'something else')).toThrow('has changed');

  allow();
  await carry(box.store, store);
  expect((await laptop.finish({ resume: id, moreRuns: 1 })).trials).toHaveLength(6);
  await importPaths(store, [await edited(box.store, (text) => text.replaceAll(url, `${url}/other`))]);
  expect(readBakeoff(store, id).trust).toBe('unconfirmed');
});

test('a bakeoff that started here takes results from its bundle, and nothing to run', async () => {
  const { url, box, laptop, id, allow } = await twoMachines();
  await carry(box.store, laptop.store);
  allow();
  await laptop.finish({ plan: planFor({ contestants: [{ name: 'late', url }] }, lightsSuite(3)), into: id });
  const before = disclose(box.store, readBakeoff(box.store, id));
  await importPaths(box.store, [await edited(laptop.store, (text) => text.replaceAll(url, `${url}/other`))]);
  const after = readBakeoff(box.store, id);
  expect(after).toMatchObject({
    trust: null,
    contestants: [{ entry: { url } }, { name: 'late', entry: null, passed: 2 }],
  });
  expect(disclose(box.store, after)).toEqual(before);
});

test('a bad bundle is refused by its cause, and nothing is stored', async () => {
  const { box, laptop, id } = await twoMachines();
  const edits: [string | RegExp, string, RegExp][] = [
    ['"version":1', '"version":2', /newer version/],
    [/"schema":\d+/, '"schema":999', /newer version/],
    ['{"end":true}\n', '', /cut short/],
    ['bakeoff-bundle', 'recipes', /not written by/],
    ['"table":"tags"', '"table":"added_suites"', /table or a column/],
    [new RegExp(id, 'g'), '../gpu', /id of 8 letters/],
    [/"[\da-f]{64}"/, '"false"', /does not match its hash/],
    ['\\"dimensions\\"', '\\"other\\"', /dimensions/],
    ['{"end":true}', ' '.repeat(129 * 2 ** 20), /over the limit of 128 MiB/],
  ];
  for (const [old, replacement, message] of edits) {
    const path = await edited(box.store, (text) => text.replace(old, replacement));
    await expect(importPaths(laptop.store, [path])).rejects.toThrow(message);
  }
  expect(listBakeoffs(laptop.store)).toEqual([]);
});
