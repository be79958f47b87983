import { expect, test } from 'vitest';
import { formatPercent } from '#shared/format';
import { findings } from '#shared/statistics/findings';
import { computeStandings, type Weighting } from '#shared/statistics/standings';
import { drawCases, play, population, seeded, shareOf } from './simulate.ts';

const UNEVEN = [80, 14, 15, 11, 15];
const SHAPES = [[10], [1, 5, 30], UNEVEN];
const WEIGHTINGS: Weighting[] = ['equal', 'pooled', { d0: 3 }];

const holds = (interval: { low: number | null; high: number | null } | undefined, truth: number) =>
  (interval?.low ?? Infinity) <= truth && truth <= (interval?.high ?? -Infinity);

test.for(WEIGHTINGS)('intervals cover the true score and gap, weighted %j', async (weighting, { annotate }) => {
  const random = seeded(1);
  const scores: number[] = [];
  const gaps: number[] = [];
  for (const sizes of SHAPES) {
    for (const truth of [0.5, 0.8, 0.99]) {
      for (const runs of [1, 3]) {
        const draw = population([truth, truth - 0.1]);
        const all = Array.from({ length: 1000 }, () =>
          computeStandings(play(random, drawCases(random, draw, sizes), runs), weighting),
        );
        scores.push(all.filter(({ contestants }) => holds(contestants[0]?.headline, truth)).length / all.length);
        gaps.push(all.filter(({ pairs }) => holds(pairs[0], 0.1)).length / all.length);
      }
    }
  }
  const [score, gap] = [Math.min(...scores), Math.min(...gaps)];
  await annotate(`lowest coverage: score ${formatPercent(score)}, gap ${formatPercent(gap)}`);
  // 93% less about one standard error of a thousand draws.
  expect(score).toBeGreaterThan(0.92);
  expect(gap).toBeGreaterThan(0.92);
});

test.for(WEIGHTINGS)('five equal contestants are seldom separated, weighted %j', async (weighting, { annotate }) => {
  const random = seeded(2);
  const rates = [0.5, 0.8].flatMap((truth) =>
    SHAPES.map((sizes) =>
      shareOf(500, () => {
        const cases = drawCases(random, population([truth, truth, truth, truth, truth]), sizes);
        return computeStandings(play(random, cases, 3), weighting).pairs.some(({ separated }) => separated);
      }),
    ),
  );
  await annotate(`highest rate of false separation: ${formatPercent(Math.max(...rates))}`);
  // 5% plus two standard errors of five hundred draws.
  expect(Math.max(...rates)).toBeLessThan(0.07);
});

test('findings seldom name a clear winner, overall or in a domain, among equals', async ({ annotate }) => {
  const random = seeded(3);
  const rate = shareOf(1000, () => {
    const table = play(random, drawCases(random, population([0.8, 0.8, 0.8, 0.8, 0.8]), UNEVEN), 3);
    return findings(computeStandings(table)).some(({ sentence }) => /the clear winner|clearly beats/.test(sentence));
  });
  await annotate(`false winner: ${formatPercent(rate)}`);
  expect(rate).toBeLessThan(0.05);
});

test('a true ten-point gap shows with enough cases', async ({ annotate }) => {
  const random = seeded(4);
  const [few, many] = [UNEVEN, [80, 45, 45, 45, 45]].map((sizes) =>
    shareOf(500, () => {
      const table = play(random, drawCases(random, population([0.85, 0.75]), sizes), 3);
      return computeStandings(table).pairs.some(({ separated }) => separated);
    }),
  );
  await annotate(`separated: ${few} with 135 cases, ${many} with 260`);
  expect(many).toBeGreaterThan(0.85);
});
