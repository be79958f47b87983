import { expect, onTestFinished, test } from 'vitest';
import { readBakeoff } from '#engine/store/bakeoffs';
import { openStore } from '#engine/store/store';
import { addTagEntry, saveTags, tagHistory, undoTags } from '#engine/store/tags';
import { findTrials, readTrial } from '#engine/store/trial-queries';
import { readTriage } from '#engine/triage/read-triage';
import { refreshSuggestions } from '#engine/triage/refresh';
import type { Owner } from '#shared/triage';
import { scratchFolder } from '#test/support/folders';
import { type Labelled, plantedBakeoff, shareExcused } from '#test/support/planted-faults';

function scratchStore() {
  const store = openStore(scratchFolder());
  onTestFinished(() => store.close());
  return store;
}

async function withFailures() {
  const store = scratchStore();
  await plantedBakeoff(store, 3);
  const bakeoff = readBakeoff(store, 'latest');
  const [a, b] = [...findTrials(store, bakeoff.id, { outcome: ['fail'] })].map(({ id }) => id) as [number, number];
  const tag = (owner: Owner, ...ids: number[]) =>
    saveTags(store, new Map(ids.map((id) => [id, { owner, kind: null, note: null }])));
  return { store, bakeoff, a, b, tag, owners: () => [a, b].map((id) => readTrial(store, id).tag?.owner) };
}

test("the rules find 90% of planted faults and excuse at most 5% of the models' own", async () => {
  const store = scratchStore();
  const failures: Labelled[] = [];
  for (let seed = 501; seed <= 508; seed++) failures.push(...(await plantedBakeoff(store, seed)));
  expect(shareExcused(failures.filter(({ isPlanted }) => isPlanted))).toBeGreaterThanOrEqual(0.9);
  expect(shareExcused(failures.filter(({ isPlanted }) => !isPlanted))).toBeLessThanOrEqual(0.05);
  expect(shareExcused(failures.filter(({ origin }) => origin.endsWith('each wrong in its own way')))).toBe(0);
});

test('signatures that are missing are made again from the traces', async () => {
  const { store, bakeoff } = await withFailures();
  const read = () => [
    [...findTrials(store, bakeoff.id, { suggestion: 'any' })],
    [...findTrials(store, bakeoff.id, { search: 'reread' })],
  ];
  const before = read();
  for (const table of ['signatures', 'suggestions', 'suggested']) store.sql(`DELETE FROM ${table}`).run();
  expect(read()).toEqual([[], []]);
  refreshSuggestions(store, bakeoff.id);
  expect(before.map((rows) => rows.length > 0)).toEqual([true, true]);
  expect(read()).toEqual(before);
});

test('undo goes back one action at a time and loses no history', async () => {
  const { store, bakeoff, a, b, tag, owners } = await withFailures();
  tag('model', a);
  tag('harness', a, b);
  expect(() => tag('mixed', a, 10 ** 9)).toThrow('There is no trial');
  expect(owners()).toEqual(['harness', 'harness']);
  expect(undoTags(store, bakeoff.id)).toEqual([a, b]);
  expect(owners()).toEqual(['model', undefined]);
  undoTags(store, bakeoff.id);
  expect(undoTags(store, bakeoff.id)).toEqual([]);
  expect(tagHistory(store, a).map((entry) => entry.tag?.owner)).toEqual([undefined, 'model', 'harness', 'model']);
});

test('of merged tags the newer wins, even from a clock that is ahead, until a person tags again', async () => {
  const { store, a, b, tag, owners } = await withFailures();
  tag('model', a, b);
  const theirs = { owner: 'mixed', kind: null, note: null } as const;
  for (let twice = 0; twice < 2; twice++) addTagEntry(store, a, { uid: 'older', at: 1, tag: theirs });
  addTagEntry(store, b, { uid: 'newer', at: Date.now() + 10 ** 7, tag: theirs });
  expect([owners(), tagHistory(store, a).length]).toEqual([['model', 'mixed'], 2]);
  tag('harness', b);
  expect(owners()).toEqual(['model', 'harness']);
});

test('the clean view drops a case for a harness failure, but not for an outage', async () => {
  const { store, bakeoff, a, b, tag } = await withFailures();
  const outages = [...findTrials(store, bakeoff.id, { outcome: ['unmeasured'] })].map(({ id }) => id);
  expect(outages).not.toEqual([]);
  tag('harness', ...outages);
  tag('model', b);
  expect(readTriage(store, bakeoff).clean).toBeNull();
  tag('mixed', a);
  expect(readTriage(store, bakeoff).clean?.leftOut.map((each) => each.case)).toEqual([readTrial(store, a).case]);
});
