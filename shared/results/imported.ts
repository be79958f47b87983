import { formatCount, formatPercent } from '../format.ts';
import type { ImportedLog } from '../imports.ts';
import type { Table } from './blocks.ts';

export const IMPORTED_NOTE =
  "Here only full marks is a pass, and each trial counts once. A log's own metric may give partial credit, and averages each sample's epochs first.";

/** Each log's own figures beside ours. */
export function importedLogsTable(logs: readonly ImportedLog[]): Table {
  return {
    kind: 'table',
    header: ['Contestant', 'Suite', 'Runs', 'Scorer used', "The log's own metrics", 'Passed here'],
    labels: 5,
    rows: logs
      .toSorted(
        (a, b) => a.contestant.localeCompare(b.contestant) || a.suite.localeCompare(b.suite) || a.firstRun - b.firstRun,
      )
      .map(({ contestant, suite, firstRun, runs, scorer, metrics, passed, measured, status }) => {
        const own = metrics.map(
          (metric) =>
            `${metric.scorer === scorer ? '' : `${metric.scorer} `}${metric.name} ${Number(metric.value.toFixed(4))}`,
        );
        return [
          { text: contestant },
          { text: suite },
          { text: runs > 1 ? `${firstRun} to ${firstRun + runs - 1}` : String(firstRun) },
          { text: scorer ?? 'none' },
          { text: own.join(', ') || (status === 'success' ? 'none' : 'none: it did not finish') },
          {
            text:
              measured > 0
                ? `${formatPercent(passed / measured)} (${formatCount(passed)} of ${formatCount(measured)})`
                : 'none measured',
            filter: { contestant: [contestant], suite, ...(runs === 1 && { run: firstRun }) },
          },
        ];
      }),
  };
}
