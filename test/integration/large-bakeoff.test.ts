import { max, mean, median, sum } from 'simple-statistics';
import { expect, onTestFinished, test } from 'vitest';
import { readCosts } from '#engine/results/read-costs';
import { readResults } from '#engine/results/read-results';
import { readBakeoff } from '#engine/store/bakeoffs';
import { eraseBakeoff } from '#engine/store/erase';
import { packMissing } from '#engine/store/packed-trials';
import { openStore, type Store } from '#engine/store/store';
import { areSuggestionsStale } from '#engine/store/suggestions';
import { saveTags } from '#engine/store/tags';
import { countTrials, findQueue, findTrials } from '#engine/store/trial-queries';
import { catchUp, refreshSuggestions } from '#engine/triage/refresh';
import { groupBy } from '#shared/collections';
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
    const kpis = rows.flatMap((row) => row.kpis ?? []);
    const byCase = [...groupBy(rows, (row) => `${row.suite}/${row.case}`).values()];
    const weighted = byCase.map((own) => own[0]!.kpis!.difficulty * mean(own.map((row) => row.kpis!.score)));
    expect(results.kpis.find((each) => each.name === name)).toMatchObject({
      score: expect.closeTo((10 * sum(weighted)) / sum(byCase.map((own) => own[0]!.kpis!.difficulty)), 6),
      trials: kpis.length,
      wasted: sum(kpis.map(({ wasted }) => wasted)),
      hardStops: kpis.filter(({ isHardStop }) => isHardStop).length,
      totalMs: expect.closeTo(sum(times), 3),
      peakMemoryMiB: max(kpis.flatMap(({ peakMemoryMiB }) => peakMemoryMiB ?? [])),
    });
  }
}

test('results follow the rows, whether their blocks are packed, changed by another process or shared', async () => {
  const store = open();
  const other = generateBakeoff(store, { trials: 1000 });
  const id = generateBakeoff(store, { trials: 8000, contestants: 3, kpis: true });
  expect(packedBlocks(store)).toEqual([0, 1]);
  expectResultsToMatchRows(store, id);

  const elsewhere = open(store.folder);
  elsewhere
    .sql("UPDATE trials SET outcome = 'unmeasured', cause = 'server-error', kpis = NULL WHERE id BETWEEN 4096 AND 4200")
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

test('a search finds its words in any block, in the trace, the summary and the note, and in one bakeoff alone', () => {
  const store = open();
  generateBakeoff(store, { trials: 200, traces: true });
  const id = generateBakeoff(store, { trials: 5000, traces: true });
  const found = (search: string) => [...findTrials(store, id, { search })].map((row) => row.id);
  const rows = [...findTrials(store, id, {})];
  const failures = rows.filter(({ outcome }) => outcome === 'fail');
  expect(found('FAILURE made')).toEqual(failures.map((row) => row.id));
  expect(countTrials(store, id, { search: 'set_ligh' })).toBe(rows.length);
  expect(found('room-24')).toEqual(rows.filter((row) => row.case === 'room-24').map((row) => row.id));

  expect(found('épinard light')).toEqual([]);
  saveTags(store, new Map([[5000, { owner: 'model', kind: null, note: 'ÉPINARD again' }]]));
  expect(found('épinard light')).toEqual([5000]);
  saveTags(store, new Map([[5000, null]]));
  expect(found('épinard light')).toEqual([]);
});
