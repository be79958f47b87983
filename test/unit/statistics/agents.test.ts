import { expect, test } from 'vitest';
import { attribute } from '#shared/statistics/attribution';
import { estimateKpi } from '#shared/statistics/kpi-estimate';
import { drawCases, play, population, seeded, shareOf } from './simulate.ts';

test('the KPI is weighted by difficulty', () => {
  const scenarios = [100, 40].map((score, at) => ({ score, difficulty: 1 + 4 * at, group: null }));
  expect(estimateKpi(scenarios).score).toBeCloseTo(0.5);
});

test.each([5, 15, 50, 150].flatMap((size) => [0.1, 0.6, 0.97].map((skill) => [size, skill])))(
  "the KPI's interval covers the truth with %i scenarios and a pass rate of %f",
  (size, skill) => {
    const random = seeded(size);
    // Harder scenarios both weigh more and are passed less.
    const chanceAt = (difficulty: number) => skill ** (difficulty / 3);
    const truth = [1, 2, 3, 4, 5].reduce((sum, each) => sum + each * (0.05 + 0.9 * chanceAt(each)), 0) / 15;
    const coverage = shareOf(2000, () => {
      const { low, high } = estimateKpi(
        Array.from({ length: size }, () => {
          const difficulty = 1 + Math.floor(5 * random());
          return { difficulty, group: null, score: (random() < chanceAt(difficulty) ? 90 : 0) + 10 * random() };
        }),
      );
      return low! <= truth && truth <= high!;
    });
    expect(coverage).toBeGreaterThan(0.92);
  },
);

const crossing = {
  models: ['small', 'large'],
  harnesses: ['plain', 'aided'],
  contestants: [
    [0, 1],
    [2, 3],
  ],
};
const random = seeded(1);
const crossed = (scores: number[], cases: number) =>
  attribute(play(random, drawCases(random, population(scores), [cases, cases]), 3), crossing, 'equal')!;

test('a gap is laid to the model, the harness or their pairing, whichever made it', () => {
  const byModel = crossed([0.4, 0.4, 0.8, 0.8], 300);
  expect(byModel).toMatchObject({ model: { to: 'large', separated: true }, harness: { separated: false } });
  expect(byModel.model?.difference).toBeCloseTo(0.4, 1);
  expect(byModel.shares?.model).toBeGreaterThan(0.95);
  const byHarness = crossed([0.8, 0.4, 0.8, 0.4], 300);
  expect(byHarness.harness).toMatchObject({ from: 'aided', to: 'plain', separated: true });
  expect(byHarness.shares?.harness).toBeGreaterThan(0.95);
  expect(crossed([0.4, 0.8, 0.8, 0.4], 300).shares?.pairing).toBeGreaterThan(0.95);
});

test('equal harnesses are seldom called different', () => {
  const isFooled = () => crossed([0.5, 0.5, 0.8, 0.8], 20).cells.some(({ change }) => change?.separated);
  expect(shareOf(1000, isFooled)).toBeLessThan(0.06);
});
