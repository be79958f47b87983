import { expect, test } from 'vitest';
import { compareHeadToHead } from '#shared/statistics/head-to-head';
import { casesIn, fiveModels, tableOf } from './tables.ts';

test('lists the cases won and lost, widest gap first, over shared cases alone', () => {
  const cases = [...casesIn('x', 4), ...casesIn('y', 2)];
  const table = tableOf(cases, { old: ['PPFPPU', 'FPFPPU'], new: ['FFPP-P', 'FFPP-P'] });
  const { overall, domains, onlyA, onlyB } = compareHeadToHead(table, 'old', 'new');
  expect(overall).toMatchObject({ scoreA: 0.625, scoreB: 0.5, difference: 0.125, sharedCases: 4, tied: 1 });
  expect(overall.won.map((won) => won.case)).toEqual([1, 0]);
  expect(overall.lost).toEqual([
    { case: 2, a: { passed: 0, measured: 2 }, b: { passed: 2, measured: 2 }, difference: -1 },
  ]);
  expect([onlyA, onlyB]).toEqual([1, 1]);
  expect(domains[1]).toMatchObject({ name: 'y', difference: null, sharedCases: 0, separated: false });
});

test('corrects across domains but not across other contestants', () => {
  const { overall, domains } = compareHeadToHead(fiveModels(), 'alder', 'damson');
  expect(overall.pAdjusted).toBeCloseTo(5.8605304682430475e-5, 12);
  const [home] = domains;
  expect(home).toMatchObject({ name: 'home', separated: true });
  expect(home?.pAdjusted).toBeCloseTo(5 * Number(home?.p), 12);
});
