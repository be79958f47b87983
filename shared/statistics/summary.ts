import { mean, quantile } from 'simple-statistics';

export interface Summary {
  count: number;
  mean: number;
  median: number;
  p95: number;
}

/** Summarises a cost such as time or tokens, skipping trials that did not report it. Null if none did. */
export function summarize(values: ArrayLike<number | null>): Summary | null {
  const known = new Array<number>(values.length);
  let count = 0;
  for (let index = 0; index < values.length; index++) {
    const value = values[index] ?? NaN;
    if (Number.isFinite(value)) known[count++] = value;
  }
  known.length = count;
  return count > 0 ? { count, mean: mean(known), median: quantile(known, 0.5), p95: quantile(known, 0.95) } : null;
}
