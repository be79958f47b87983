import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findings } from '#shared/statistics/findings';
import { compareHeadToHead } from '#shared/statistics/head-to-head';
import { whatWouldSettle } from '#shared/statistics/settle';
import { computeStandings, type Weighting } from '#shared/statistics/standings';
import { tableOf } from './tables.ts';

const aCase = fc.record({
  domain: fc.constantFrom('home', '__proto__', 'constructor'),
  group: fc.constantFrom(null, null, null, null, null, 'g', 'h'),
});

const tables = fc.array(aCase, { maxLength: 60, size: 'max' }).chain((cases) => {
  const runs = fc.constantFrom('P', 'F', 'PF', 'PPPF', 'PPPPPPPPFU-', 'PFU-', 'U-').chain((letters) => {
    const unit = fc.constantFrom(...letters.split(''));
    return fc.array(fc.string({ unit, minLength: cases.length, maxLength: cases.length }), { maxLength: 3 });
  });
  return fc
    .array(runs, { minLength: 2, maxLength: 5 })
    .map((all) => tableOf(cases, Object.fromEntries(all.map((own, index) => [`m${index}`, own]))));
});

const weightings = fc.constantFrom<Weighting>('equal', 'pooled', { home: 5 }, { home: 0, ['__proto__']: 0.2 });

function expectAscending(...values: (number | null | undefined)[]) {
  const known = values.filter((value) => typeof value === 'number');
  for (const [index, value] of known.entries()) expect(value).toBeGreaterThan((known[index - 1] ?? -Infinity) - 1e-9);
}

test('every result survives JSON, and every sentence is whole', () => {
  fc.assert(
    fc.property(tables, weightings, (table, weighting) => {
      const standings = computeStandings(table, weighting);
      const found = findings(standings);
      const settlement = whatWouldSettle(table, standings, 'm0', 'm1');
      const all = [standings.contestants, standings.pairs, found, settlement, compareHeadToHead(table, 'm0', 'm1')];
      JSON.stringify(all, (key, value: unknown) => {
        if (typeof value === 'number' ? !Number.isFinite(value) : value === undefined) expect.fail(key);
        return value;
      });
      expect(found[0].kind).toBe('verdict');
      for (const { sentence } of found) expect(sentence).toMatch(/^(?!.*(NaN|undefined|null)).+\.$/);
    }),
  );
});

test('intervals hold their scores and ranks stay in bounds', () => {
  fc.assert(
    fc.property(tables, weightings, (table, weighting) => {
      const { contestants, pairs } = computeStandings(table, weighting);
      for (const { headline, pooled, domains, rank, unmeasuredRange, unrankedReason } of contestants) {
        for (const { low, score, high } of [headline, pooled, ...Object.values(domains)]) {
          expectAscending(0, low, score, high, 1);
        }
        expectAscending(0, unmeasuredRange?.low, headline.score, unmeasuredRange?.high, 1);
        expectAscending(1, rank?.best, rank?.worst, contestants.length);
        expect(rank === null).toBe(unrankedReason !== null);
      }
      for (const { low, difference, high, p, pAdjusted } of pairs) {
        expectAscending(-1, low, difference, high, 1);
        expectAscending(0, p, pAdjusted, 1);
      }
    }),
  );
});

test('the order of trials changes nothing', () => {
  fc.assert(
    fc.property(tables, weightings, (table, weighting) => {
      const reversed = { ...table, trials: table.trials.toReversed() };
      expect(JSON.stringify(computeStandings(reversed, weighting))).toBe(
        JSON.stringify(computeStandings(table, weighting)),
      );
    }),
  );
});

test('pooled is passes over measured trials', () => {
  fc.assert(
    fc.property(tables, (table) => {
      const own = table.trials.filter(({ contestant, outcome }) => contestant === 0 && outcome !== 'unmeasured');
      const share = own.filter(({ outcome }) => outcome === 'pass').length / own.length;
      expect(computeStandings(table).contestants[0]?.pooled.score).toEqual(
        own.length > 0 ? expect.closeTo(share, 12) : null,
      );
    }),
  );
});

test('a head to head mirrors the standings when its sides are swapped', () => {
  fc.assert(
    fc.property(tables, weightings, (table, weighting) => {
      const [pair] = computeStandings(table, weighting).pairs;
      const { overall } = compareHeadToHead(table, 'm1', 'm0', weighting);
      expect(overall.sharedCases).toBe(pair?.sharedCases);
      expect((overall.difference ?? 0) + (pair?.difference ?? 0)).toBeCloseTo(0, 12);
      expect((overall.low ?? 0) + (pair?.high ?? 0)).toBeCloseTo(0, 12);
    }),
  );
});
