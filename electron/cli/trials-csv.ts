import { formatCsv } from '#engine/exchange/csv';
import { kpisSchema } from '#shared/kpis';
import type { TrialRow } from '#shared/trial';

type Column = [heading: string, read: (row: TrialRow) => unknown];

const PLAIN = [
  'id',
  'bakeoff',
  'contestant',
  'suite',
  'domain',
  'case',
  'run',
  'outcome',
  'cause',
  'summary',
  'gates',
  'steps',
  'promptTokens',
  'cachedTokens',
  'outputTokens',
  'firstTokenMs',
  'totalMs',
  'decodeMs',
  'concurrency',
] as const;

const COLUMNS: Column[] = [
  ...PLAIN.map((field): Column => [field, (row) => row[field]]),
  ['suggestion', ({ suggestion }) => suggestion?.owner],
  ['tag', ({ tag }) => tag?.owner],
  ['suggestionReason', ({ suggestion }) => suggestion?.reason],
  ['tagKind', ({ tag }) => tag?.kind],
  ['tagNote', ({ tag }) => tag?.note],
  ...kpisSchema.keyof().options.map((field): Column => [`kpi.${field}`, ({ kpis }) => kpis?.[field]]),
];

export function csvOf(rows: readonly TrialRow[], withHeader: boolean): string {
  const records = rows.map((row) => COLUMNS.map(([, read]) => read(row)));
  return formatCsv(withHeader ? [COLUMNS.map(([heading]) => heading), ...records] : records);
}
