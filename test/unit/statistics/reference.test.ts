import { expect, test } from 'vitest';
import { computeStandings } from '#shared/statistics/standings';
import { fiveModels, readResultsFixture } from './tables.ts';

function reference() {
  return JSON.parse(readResultsFixture('five-models.expected.json'), (_key, value: unknown) =>
    // Significant digits, so that a p-value of 1e-9 is held as closely as a score.
    typeof value === 'number' ? expect.closeTo(value, 9 - Math.floor(Math.log10(Math.abs(value) || 1))) : value,
  );
}

test('matches the figures computed with scipy to nine digits', () => {
  expect(computeStandings(fiveModels())).toMatchObject(reference());
});

test('equal domain weights give the equal-weighted figures', () => {
  const weights = { home: 3, calendar: 3, portfolio: 3, todo: 3, coding: 3 };
  expect(computeStandings(fiveModels(), weights)).toMatchObject(reference());
});

test('ties show as ranges of ranks', () => {
  const ranks = computeStandings(fiveModels()).contestants.map(({ rank }) => `${rank?.best}-${rank?.worst}`);
  expect(ranks).toEqual(['1-3', '1-3', '1-3', '4-5', '4-5']);
});
