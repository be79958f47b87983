import { describe, expect, test } from 'vitest';
import { findings, type Finding } from '#shared/statistics/findings';
import { computeStandings, type ScoreTable } from '#shared/statistics/standings';
import { casesIn, fiveModels, tableOf } from './tables.ts';

const run = (passes: number, cases = 40) => 'P'.repeat(passes).padEnd(cases, 'F');
const forty = casesIn('d', 40);

function found(kind: Finding['kind'], table: ScoreTable, contexts?: (number | null)[]) {
  return findings(computeStandings(table), contexts).filter((finding) => finding.kind === kind);
}

describe('the verdict', () => {
  test.each<[Record<string, string[]>, string]>([
    [{ a: [], b: [] }, 'There are no results yet.'],
    [{ a: ['UU'] }, 'No contestant has enough measured trials to be ranked.'],
    [{ a: [run(20)] }, 'a scores 50.0% (95% interval 35.2% to 64.8%) and has no rival to be compared with.'],
    [{ a: [run(20)], b: [] }, 'a scores 50.0% (95% interval 35.2% to 64.8%) and no other contestant can be ranked.'],
    [
      { a: [run(20)], b: [run(40)], c: [] },
      'b (100.0%) is the clear winner of the 2 ranked contestants, 50.0 points ahead of a (95% interval 31.1 to 64.1).',
    ],
    [
      { a: [run(30)], b: [run(31)] },
      'No clear winner: b (77.5%) and a (75.0%) are tied at the top, within noise of each other.',
    ],
    [
      { a: [run(21, 21)], b: ['F'.repeat(20) + run(20, 20)], c: [`${'-'.repeat(20)}${run(1, 20)}`] },
      'No clear winner: only a (100.0%) is unbeaten, but it has not been shown to beat c (5.0%).',
    ],
  ])('%#', (runs, sentence) => {
    expect(findings(computeStandings(tableOf(forty, runs)))[0].sentence).toBe(sentence);
  });

  test('stays short with twenty tied contestants, and links to them all', () => {
    const runs = Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`m${index}`, [run(30)]]));
    const [verdict] = found('verdict', tableOf(forty, runs));
    expect(verdict?.sentence).toContain('m2 (75.0%) and 17 others are tied');
    expect(verdict?.filter.contestants).toHaveLength(20);
  });
});

test('the reference bakeoff is a three-way tie, and no domain has a clear rival winner', () => {
  const all = findings(computeStandings(fiveModels()));
  expect(all[0].sentence).toBe(
    'No clear winner: alder (82.0%), birch (80.7%) and cedar (79.4%) are tied at the top, within noise of each other, and clearly ahead of damson and elm.',
  );
  expect(all.slice(1).map(({ sentence }) => sentence)).toEqual([
    expect.stringContaining('alder scored above birch in run 1 and below it in run 2'),
    expect.stringContaining('todo (11 cases), calendar (14 cases), portfolio (15 cases) and coding (15 cases)'),
    expect.stringMatching(/^In portfolio, birch .* within noise/),
    expect.stringMatching(/^In todo, cedar .* within noise/),
    expect.stringMatching(/^In coding, cedar .* within noise/),
    expect.stringMatching(/^The most consistent .* cedar .* within noise/),
  ]);
});

test('a domain is won outright only when separated', () => {
  const table = tableOf([...forty, ...casesIn('e', 40)], { a: [run(40) + run(20)], b: [run(5) + run(40)] });
  expect(found('domain-leader', table)).toMatchObject([
    {
      sentence: 'In e, b clearly beats the overall top scorer a, 100.0% to 50.0%.',
      filter: { contestants: ['b', 'a'], domain: 'e' },
    },
  ]);
});

test('the weightings disagree', () => {
  const table = tableOf([...forty, ...casesIn('e', 2)], { a: [`${run(30)}FP`], b: [`${run(25)}PP`] });
  expect(found('weightings-disagree', table)[0]?.sentence).toContain('b scores above a when domains count equally');
});

test('an unfinished run changes no order', () => {
  expect(found('order-changed', tableOf(forty, { a: [run(30), 'F'], b: [run(25), run(25)] }))).toEqual([]);
  expect(found('order-changed', tableOf(forty, { a: [run(30), run(24)], b: [run(25), run(25)] }))).toHaveLength(1);
});

test('a domain is saturated only when everyone is near the top', () => {
  expect(found('saturated-domain', tableOf(forty, { a: [run(40)], b: [run(38)] }))).toMatchObject([
    { filter: { domain: 'd' } },
  ]);
  expect(found('saturated-domain', tableOf(forty, { a: [run(40)], b: [run(37)] }))).toEqual([]);
});

test('grouped cases make a domain small', () => {
  expect(found('small-domain', tableOf(forty, { a: [run(30)] }))).toEqual([]);
  expect(found('small-domain', tableOf(casesIn('d', 40, 'g'), { a: [run(30)] }))[0]?.sentence).toBe(
    'The domain d (1 independent case) is too small to trust on its own.',
  );
});

test('contexts are compared where they are known', () => {
  const table = tableOf(forty, { a: [run(30)], b: [run(30)], c: [run(30)] });
  expect(found('unequal-contexts', table, [8192, null, 8192])).toEqual([]);
  expect(found('unequal-contexts', table, [8192, null, 4096])[0]?.sentence).toBe(
    'Contexts were unequal: c (4,096) had less than the largest, 8,192 tokens.',
  );
});

test('unmeasured trials and unshared cases are called out', () => {
  const table = tableOf(forty, { a: [run(30)], b: [run(20, 30)], c: ['PU'] });
  expect(found('unranked', table)).toMatchObject([{ filter: { contestants: ['c'], outcome: 'unmeasured' } }]);
  expect(found('different-cases', table)[0]?.sentence).toContain('as few as 30 cases, for a and b');
});
