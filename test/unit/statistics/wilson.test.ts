import fc from 'fast-check';
import { expect, test } from 'vitest';
import { wilson } from '#shared/statistics/wilson';

test('each end of the interval is where the score test reaches 1.96', () => {
  const shares = fc
    .integer({ min: 2, max: 5000 })
    .chain((of) => fc.tuple(fc.integer({ min: 1, max: of - 1 }), fc.constant(of)));
  fc.assert(
    fc.property(shares, ([count, of]) => {
      const z = (p: number) => (count / of - p) / Math.sqrt((p * (1 - p)) / of);
      const { low, high } = wilson(count, of);
      expect(z(low)).toBeCloseTo(1.96, 3);
      expect(z(high)).toBeCloseTo(-1.96, 3);
    }),
  );
});

test('a perfect share keeps its doubt', () => {
  expect(wilson(3, 3)).toEqual({ low: expect.closeTo(0.4385, 4) as number, high: 1 });
  expect(wilson(0, 0)).toEqual({ low: 0, high: 1 });
});
