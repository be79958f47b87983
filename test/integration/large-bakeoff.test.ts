import { mean, median } from 'simple-statistics';
import { expect, onTestFinished, test } from 'vitest';
import { readCosts } from '#engine/results/read-costs';
import { readResults } from '#engine/results/read-results';
import { readBakeoff } from '#engine/store/bakeoffs';
import { eraseBakeoff } from '#engine/store/erase';
import { packMissing } from '#engine/store/packed-trials';
import { openStore, type Store } from '#engine/store/store';
import { areSuggestionsStale } from '#engine/store/suggestions';
import { findQueue, findTrials } from '#engine/store/trial-queries';
import { catchUp, refreshSuggestions } from '#engine/triage/refresh';
import { scratchFolder } from '#test/support/folders';
import { generateBakeoff } from '../bench/support/large-bakeoff.ts';

function open(folder = scratchFolder()) {
  const store = openStore(folder);
  onTestFinished(() => store.close());
  return store;
}

const packedBlocks = (store: Store) => store.sql<number>('SELECT block FROM packed_blocks').pluck().all();

function expectResultsToMatchRows(store: Store, id: string) {
  const bakeoff = readBakeoff(store, id);
  const [results, costs] = [readResults(store, bakeoff), readCosts(store, bakeoff)];
  for (const [index, { name }] of bakeoff.contestants.entries()) {
    const rows = [...findTrials(store, id, { contestant: [name], outcome: ['pass', 'fail'] })];
    const times = rows.map(({ totalMs }) => totalMs!);
    expect(results.contestants[index]).toMatchObject({
      measured: rows.length,
      passed: rows.filter(({ outcome }) => outcome === 'pass').length,
    });
    expect(results.failures.find((each) => each.contestant === name && each.cause === 'no-call')?.count).toBe(
      rows.filter(({ cause }) => cause === 'no-call').length,
    );
    expect(costs[index]?.trialMs).toMatchObject({ mean: expect.closeTo(mean(times), 6), median: median(times) });
  }
}

test('results follow the rows, whether their blocks are packed, changed by another process or shared', async () => {
  const store = open();
  const other = generateBakeoff(store, { trials: 1000 });
  const id = generateBakeoff(store, { trials: 8000, contestants: 3 });
  expect(packedBlocks(store)).toEqual([0, 1]);
  expectResultsToMatchRows(store, id);

  const elsewhere = open(store.folder);
  elsewhere
    .sql("UPDATE trials SET outcome = 'unmeasured', cause = 'server-error' WHERE id BETWEEN 4096 AND 4200")
    .run();
  elsewhere.sql('UPDATE trials SET replaced = 1 WHERE id = 8191').run();
  expect(packedBlocks(store)).toEqual([0]);
  expectResultsToMatchRows(store, id);

  eraseBakeoff(store, other);
  await packMissing(store);
  expect(packedBlocks(store)).toEqual([0, 1]);
  expectResultsToMatchRows(open(store.folder), id);
});

test('another process can write while suggestions are made, and its change is not missed', async () => {
  const store = open();
  const id = generateBakeoff(store, { trials: 3000 });
  const refreshing = catchUp(store, id);
  while (!store.sql('SELECT 1 FROM suggestions').get()) await new Promise(setImmediate);
  open(store.folder).sql("UPDATE trials SET outcome = 'unmeasured', cause = 'server-error' WHERE id = 1").run();
  await refreshing;
  expect(areSuggestionsStale(store, id)).toBe(true);

  refreshSuggestions(store, id);
  expect(areSuggestionsStale(store, id)).toBe(false);
  expect([...findTrials(store, id, { rule: 'no-fair-try' })].map((row) => row.id)).toEqual([1]);
});

test("the queue's parts hold every failure once, with a case's trials together", () => {
  const store = open();
  const id = generateBakeoff(store, { trials: 11_000 });
  store.sql("UPDATE trials SET outcome = 'fail' WHERE id > 500").run();
  const parts = [1, 2].map((part) => findQueue(store, id, {}, part));
  expect(parts.map(({ hasMore }) => hasMore)).toEqual([true, false]);
  const rows = parts.flatMap((part) => part.rows);
  const failures = [...findTrials(store, id, { outcome: ['fail'] })];
  expect(new Set(rows.map((row) => row.id))).toEqual(new Set(failures.map((row) => row.id)));
  expect(rows).toHaveLength(failures.length);
  const cases = rows.map((row) => `${row.suite}/${row.case}`);
  expect(cases.filter((name, index) => name !== cases[index - 1])).toHaveLength(new Set(cases).size);
});
