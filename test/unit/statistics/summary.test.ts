import { expect, test } from 'vitest';
import { summarize } from '#shared/statistics/summary';

test('interpolates percentiles and skips missing values', () => {
  expect(summarize([100, null, 9, 20, 3])).toEqual({ count: 4, mean: 33, median: 14.5, p95: expect.closeTo(88, 9) });
});

test('one value is its own summary, and none has none', () => {
  expect(summarize([7])).toEqual({ count: 1, mean: 7, median: 7, p95: 7 });
  expect(summarize([null])).toBeNull();
});
