import { expect, onTestFinished, test } from 'vitest';
import { readCaseGrid } from '#engine/results/read-case-grid';
import { readCosts } from '#engine/results/read-costs';
import { readResults, standingsWithout } from '#engine/results/read-results';
import { readBakeoff } from '#engine/store/bakeoffs';
import { readScoreTable } from '#engine/store/score-table';
import { openStore } from '#engine/store/store';
import { listCases } from '#engine/store/suites';
import { insertTrial } from '#engine/store/trials';
import { sumBy } from '#shared/collections';
import { generateBakeoff } from '#test/bench/support/large-bakeoff';
import { scratchFolder } from '#test/support/folders';

function generated() {
  const folder = scratchFolder();
  const open = () => {
    const store = openStore(folder);
    onTestFinished(() => store.close());
    return store;
  };
  const store = open();
  const bakeoff = readBakeoff(
    store,
    generateBakeoff(store, { trials: 600, contestants: 3, domains: 2, runs: 2, traces: true }),
  );
  return { store, open, bakeoff, cases: listCases(store, bakeoff.id) };
}

test('results in memory follow what another connection adds, replaces and rescores', () => {
  const { store, open, bakeoff, cases } = generated();
  const other = open();
  const record = (cause: 'server-error' | null) => () => {
    const verdict = { outcome: cause ? 'unmeasured' : 'pass', cause, summary: '' } as const;
    other.write(() =>
      insertTrial(other, {
        contestantId: bakeoff.contestants[1]!.id,
        caseId: cases[0]!.id,
        run: 3,
        verdict,
        trace: null,
      }),
    );
  };
  const rescore = () => other.sql("UPDATE trials SET outcome = 'fail', cause = 'wrong-answer' WHERE id % 7 = 0").run();

  for (const change of [record('server-error'), record(null), rescore]) {
    const before = readResults(store, bakeoff);
    readCosts(store, bakeoff);
    expect(readResults(store, bakeoff)).toBe(before);
    change();
    const fresh = open();
    expect(readResults(store, bakeoff)).not.toEqual(before);
    expect(readResults(store, bakeoff)).toEqual(readResults(fresh, bakeoff));
    expect(readCosts(store, bakeoff)).toEqual(readCosts(fresh, bakeoff));
  }
});

test('no trace is read', () => {
  const { store, bakeoff } = generated();
  store.sql('DROP TABLE traces').run();
  const results = readResults(store, bakeoff);
  expect(sumBy(results.failures, ({ count }) => count)).toBe(sumBy(bakeoff.contestants, ({ failed }) => failed));
  expect(readCosts(store, bakeoff)[0]).toMatchObject({ steps: { count: 200, median: 1 }, promptTokens: { mean: 400 } });
});

test('cases that are left out count for nobody', () => {
  const { store, bakeoff, cases } = generated();
  const whole = readResults(store, bakeoff);
  const leaveOut = new Set(cases.filter(({ domain }) => domain === 'domain-1').map(({ id }) => id));
  expect(
    standingsWithout(readScoreTable(store, bakeoff), leaveOut, 'equal').contestants.map(
      ({ headline }) => headline.score,
    ),
  ).toEqual(whole.contestants.map(({ domains }) => domains['domain-2']!.score));
});

test("the grid's pages hold every trial once, the most failed first", () => {
  const { store, bakeoff } = generated();
  const rows = [0, 1, 2].flatMap((page) => readCaseGrid(store, bakeoff, { order: 'most failed', page }).rows);
  const failures = rows.map(({ outcomes }) => outcomes.flat().filter((outcome) => outcome === 'fail').length);
  expect(new Set(rows.map((row) => row.suite + row.case)).size).toBe(100);
  expect(failures).toEqual(failures.toSorted((x, y) => y - x));
  expect(sumBy(failures, Number)).toBe(sumBy(bakeoff.contestants, ({ failed }) => failed));
  expect(readCaseGrid(store, bakeoff, { order: 'suite order', domain: 'domain-2', page: 99 })).toMatchObject({
    total: 50,
    offset: 40,
  });
});
