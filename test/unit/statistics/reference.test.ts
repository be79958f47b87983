import { expect, test } from 'vitest';
import { computeStandings } from '#shared/statistics/standings';
import { fiveModels, fiveModelsReference } from './tables.ts';

test('matches the figures computed with scipy to nine digits', () => {
  expect(computeStandings(fiveModels())).toMatchObject(fiveModelsReference());
});

test('equal domain weights give the equal-weighted figures', () => {
  const weights = { home: 3, calendar: 3, portfolio: 3, todo: 3, coding: 3 };
  expect(computeStandings(fiveModels(), weights)).toMatchObject(fiveModelsReference());
});

test('ties show as ranges of ranks', () => {
  const ranks = computeStandings(fiveModels()).contestants.map(({ rank }) => `${rank?.best}-${rank?.worst}`);
  expect(ranks).toEqual(['1-3', '1-3', '1-3', '4-5', '4-5']);
});
