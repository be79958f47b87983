import { expect, test } from 'vitest';
import { sumBy } from '#shared/collections';
import { formatPercent } from '#shared/format';
import { whatWouldSettle } from '#shared/statistics/settle';
import { computeStandings, type ScoreTable } from '#shared/statistics/standings';
import { drawCases, play, population, seeded, shareOf, type Population, type Random } from './simulate.ts';
import { casesIn, fiveModels, tableOf } from './tables.ts';

const settle = (table: ScoreTable, a = 'm0', b = 'm1') => whatWouldSettle(table, computeStandings(table), a, b);
const isSeparated = (table: ScoreTable) => computeStandings(table).pairs.some(({ separated }) => separated);

const SIZES = [30, 15, 15];
const GAP = 0.07;

/** A tied three-run bakeoff whose gap came out near the true one, which is what the estimate assumes. */
function tiedBakeoff(random: Random, draw: Population) {
  for (;;) {
    const cases = drawCases(random, draw, SIZES);
    const table = play(random, cases, 3);
    const settlement = settle(table);
    if (settlement && Math.abs(settlement.difference - GAP) < 0.005) return { cases, table, settlement };
  }
}

test('the suggested cases settle about four ties in five', async ({ annotate }) => {
  const random = seeded(5);
  const draw = population([0.8, 0.8 - GAP]);
  const rate = shareOf(200, () => {
    const { cases, table, settlement } = tiedBakeoff(random, draw);
    const growth = Number(settlement.moreCases) / sumBy(SIZES, Number);
    const sizes = SIZES.map((size) => Math.round(size * growth));
    return isSeparated(play(random, [...cases, ...drawCases(random, draw, sizes)], 3, table));
  });
  await annotate(`settled by cases: ${formatPercent(rate)}`);
  expect(rate).toBeGreaterThan(0.7);
  expect(rate).toBeLessThan(0.9);
});

test('the suggested runs settle most ties that are down to luck', async ({ annotate }) => {
  const random = seeded(6);
  const settled = Array.from({ length: 200 }, () => tiedBakeoff(random, population([0.8, 0.8 - GAP], 0))).flatMap(
    ({ cases, table, settlement: { moreRuns } }) =>
      typeof moreRuns === 'number' ? [isSeparated(play(random, cases, 3 + moreRuns, table))] : [],
  );
  const rate = settled.filter(Boolean).length / settled.length;
  await annotate(`runs suggested for ${settled.length} of 200, settled: ${formatPercent(rate)}`);
  expect(settled.length).toBeGreaterThan(100);
  expect(rate).toBeGreaterThan(0.7);
});

test('where more runs cannot settle a tie, fifty more seldom do', async ({ annotate }) => {
  const random = seeded(7);
  const settled = Array.from({ length: 200 }, () => tiedBakeoff(random, population([0.8, 0.8 - GAP])))
    .filter(({ settlement }) => settlement.moreRuns === 'cannot')
    .map(({ cases, table }) => isSeparated(play(random, cases, 53, table)));
  const rate = settled.filter(Boolean).length / settled.length;
  await annotate(`"cannot" for ${settled.length} of 200, settled anyway: ${formatPercent(rate)}`);
  expect(settled.length).toBeGreaterThan(100);
  expect(rate).toBeLessThan(0.2);
});

test('says what would settle a tie, whichever is named first', () => {
  expect(settle(fiveModels(), 'elm', 'damson')?.sentence).toMatch(
    /^If the 9.4-point gap between elm and damson is real, about 260 more cases would probably settle it; more runs/,
  );
  expect(settle(fiveModels(), 'damson', 'elm')).toMatchObject({ moreCases: 260, moreRuns: 'cannot' });
});

test('a separated pair needs nothing, one run cannot speak for more, and no gap cannot be settled', () => {
  expect(settle(fiveModels(), 'alder', 'elm')).toBeNull();
  expect(settle(tableOf(casesIn('d', 4), { m0: ['PPPF'], m1: ['PFFP'] }))?.moreRuns).toBe('unknown');
  expect(settle(tableOf(casesIn('d', 2), { m0: ['PF', 'PF'], m1: ['FP', 'FP'] }))).toMatchObject({
    moreCases: null,
    moreRuns: 'cannot',
  });
});
