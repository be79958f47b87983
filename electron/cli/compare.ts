import { compareContestants } from '#engine/results/compare';
import { findSides } from '#engine/results/find-sides';
import { comparisonReport } from '#shared/results/comparison-report';
import { formatReport } from './blocks.ts';
import { print, printJson } from './output.ts';
import { withStore } from './with-store.ts';

export function compare(a: string, b: string, options: { format: string }): Promise<void> {
  return withStore((store) => {
    const comparison = compareContestants(store, ...findSides(store, a, b));
    if (options.format === 'json') printJson(comparison);
    else print(formatReport(comparisonReport(comparison)));
  });
}
