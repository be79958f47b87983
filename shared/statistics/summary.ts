import { mean, quantileSorted } from 'simple-statistics';

export interface Summary {
  count: number;
  mean: number;
  median: number;
  p95: number;
}

/** Summarises a cost such as time or tokens, skipping trials that did not report it. Null if none did. */
export function summarize(values: readonly (number | null)[]): Summary | null {
  const known = values.filter((value): value is number => Number.isFinite(value));
  if (known.length === 0) return null;
  const sorted = Array.from(Float64Array.from(known).sort());
  return {
    count: sorted.length,
    mean: mean(sorted),
    median: quantileSorted(sorted, 0.5),
    p95: quantileSorted(sorted, 0.95),
  };
}
