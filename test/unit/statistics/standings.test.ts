import { describe, expect, test } from 'vitest';
import { computeStandings } from '#shared/statistics/standings';
import { casesIn, tableOf } from './tables.ts';

const uneven = [...casesIn('big', 8), ...casesIn('small', 2)];

describe('weighting', () => {
  const table = tableOf(uneven, { a: ['PPPPPPPPFF'], b: ['PPPPFFFFPP'] });

  test.each([
    ['equal', 0.5, 0.75],
    ['pooled', 0.8, 0.6],
    [{ big: 3 }, 0.75, 0.625],
    [{ big: 0 }, 0, 1],
  ] as const)('%j sets the headline and the pairs', (weighting, a, b) => {
    const { contestants, pairs } = computeStandings(table, weighting);
    expect(contestants.map(({ headline }) => headline.score)).toEqual([a, b]);
    expect(pairs[0]?.difference).toBeCloseTo(a - b, 12);
    expect(contestants[0]).toMatchObject({ equalWeighted: { score: 0.5 }, pooled: { score: 0.8 } });
  });

  test('pooled counts trials where the others count cases', () => {
    const [a] = computeStandings(tableOf(casesIn('d', 2), { a: ['PF', 'P-', 'P-'] })).contestants;
    expect(a).toMatchObject({ equalWeighted: { score: 0.5 }, pooled: { score: 0.75 } });
  });

  test('a domain without weight keeps its score and is not needed for a rank', () => {
    const [a, b] = computeStandings(tableOf(uneven, { a: ['PPPPPPPPPF'], b: ['PPPP'] }), { small: 0 }).contestants;
    expect(a?.domains.small?.score).toBe(0.5);
    expect(b?.rank).not.toBeNull();
  });
});

describe('evidence', () => {
  const headline = (...parts: Parameters<typeof tableOf>) =>
    computeStandings(tableOf(...parts)).contestants[0]?.headline;

  test('identical repeats do not narrow the interval', () => {
    const run = 'PPPPPFFFPF';
    expect(headline(uneven, { a: [run, run, run] })).toEqual(headline(uneven, { a: [run] }));
  });

  test('a group counts as one case, even when its cases are apart', () => {
    const grouped = [...casesIn('d', 2, 'g'), ...casesIn('d', 2), ...casesIn('d', 1, 'g')];
    expect(headline(grouped, { a: ['PPFPP'] })).toEqual(headline(casesIn('d', 3), { a: ['PFP'] }));
  });

  test('pairs use only shared cases and say so', () => {
    const { pairs } = computeStandings(tableOf(casesIn('d', 4), { a: ['PPFF'], b: ['PF--'], c: ['--PP'] }));
    expect(pairs[0]).toMatchObject({ a: 'a', b: 'b', difference: 0.5, sharedCases: 2, differentCases: true });
    expect(pairs[2]).toMatchObject({ difference: null, p: null, separated: false, sharedCases: 0 });
  });

  test('consistency counts flips and pass^k', () => {
    const [a] = computeStandings(tableOf(casesIn('d', 4), { a: ['PPPF', 'PPFF', 'PFFF'] })).contestants;
    expect(a?.consistency).toEqual({
      repeatedCases: 4,
      flippedCases: 2,
      flipShare: 0.5,
      passK: [0.5, 1 / 3, 0.25].map((chance) => expect.closeTo(chance, 12)),
    });
    expect(a?.domains.d).toMatchObject({ runs: [0.75, 0.5, 0.25], stdev: 0.25, range: { low: 0.25, high: 0.75 } });
  });
});

describe('unmeasured trials', () => {
  test('are left out, with the range that they leave open', () => {
    const [a] = computeStandings(tableOf(casesIn('d', 10), { a: ['PPPPPPFFFU'] })).contestants;
    expect(a).toMatchObject({
      headline: { score: 6 / 9 },
      unmeasured: 1,
      unmeasuredRange: { low: 0.6, high: 0.7 },
      rank: { best: 1, worst: 1 },
    });
  });

  test('cost the rank by their weight in the headline, not by their number', () => {
    const table = tableOf(uneven, { a: ['PPPPPPPPPU'] });
    expect(computeStandings(table).contestants[0]).toMatchObject({
      rank: null,
      unrankedReason: 'unmeasured trials carry 25.0% of the score',
    });
    expect(computeStandings(table, 'pooled').contestants[0]?.rank).toEqual({ best: 1, worst: 1 });
  });
});

describe('a live run', () => {
  test('ranks only those that have reached every domain', () => {
    const table = tableOf(uneven, { done: ['PPPPPPPPPP'], busy: ['PPP'], down: ['UU'], waiting: [] });
    expect(computeStandings(table).contestants.map(({ rank, unrankedReason }) => rank ?? unrankedReason)).toEqual([
      { best: 1, worst: 1 },
      'no measured case in small',
      'no measured trials',
      'no trials yet',
    ]);
  });

  test('gives no score to a run that lacks a domain', () => {
    const [a] = computeStandings(tableOf(uneven, { a: ['PPPPPPPPPF', 'FF'] })).contestants;
    expect(a).toMatchObject({ runs: [0.75, null], runsComplete: [true, false], runStdev: null });
  });
});

test('names that objects inherit are ordinary names', () => {
  const cases = [...casesIn('__proto__', 1), ...casesIn('constructor', 1)];
  const standings = computeStandings(tableOf(cases, { ['__proto__']: ['PF'] }), { ['__proto__']: 3 });
  expect(standings.contestants[0]).toMatchObject({ name: '__proto__', headline: { score: 0.75 } });
  expect(JSON.stringify(standings)).toContain('"domains":{"__proto__":{"score":1,');
  expect(JSON.stringify(standings)).toContain('"constructor":{"score":0,');
});

test('a trial that points outside the table is refused', () => {
  expect(() => computeStandings(tableOf(casesIn('d', 1), { a: ['PP'] }))).toThrow('no case 1');
});
