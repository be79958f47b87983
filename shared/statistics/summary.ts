import { mean, quantile } from 'simple-statistics';

export interface Summary {
  count: number;
  mean: number;
  median: number;
  p95: number;
}

/** Summarises a cost such as time or tokens, skipping trials that did not report it. Null if none did. */
export function summarize(values: ArrayLike<number | null>): Summary | null {
  const known = new Float64Array(values.length);
  let count = 0;
  for (let index = 0; index < values.length; index++) {
    const value = values[index] ?? NaN;
    if (Number.isFinite(value)) known[count++] = value;
  }
  if (count === 0) return null;
  // The library only indexes and slices, and a typed array spares the garbage collector.
  const sample = known.subarray(0, count) as unknown as number[];
  const [median = NaN, p95 = NaN] = quantile(sample, [0.5, 0.95]);
  return { count, mean: mean(sample), median, p95 };
}
