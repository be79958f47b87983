import { once } from 'node:events';
import { InputError } from '#engine/errors';
import { suggest } from '#engine/files/suggest';
import { validate } from '#engine/files/validate';
import { readBakeoff } from '#engine/store/bakeoffs';
import { findTrials, haveKpis } from '#engine/store/trial-queries';
import { refreshSuggestions } from '#engine/triage/refresh';
import type { Bakeoff } from '#shared/bakeoff';
import { shorten } from '#shared/format';
import { type TrialFilter, trialFilterSchema, type TrialRow } from '#shared/trial';
import { print, printNote } from './output.ts';
import { formatTable } from './table.ts';
import { csvOf } from './trials-csv.ts';
import { withStore } from './with-store.ts';

const BATCH = 2000;

export function trials(id: string, { format, ...options }: { format: string }): Promise<void> {
  const filter = validate(trialFilterSchema, options, () => 'option');
  return withStore(async (store) => {
    const bakeoff = readBakeoff(store, id);
    refuseUnknownNames(bakeoff, filter);
    refreshSuggestions(store, bakeoff.id);
    const textOf =
      format === 'text' ? tableWriter(haveKpis(store, bakeoff.id, filter)) : format === 'csv' ? csvOf : jsonLinesOf;
    let isFirst = true;
    for (const batch of batches(findTrials(store, bakeoff.id, filter))) {
      print(textOf(batch, isFirst));
      isFirst = false;
      if (process.stdout.writableNeedDrain) await once(process.stdout, 'drain');
    }
    if (isFirst && format === 'text') printNote('No trial matches.');
    if (isFirst && format === 'csv') print(csvOf([], true));
  });
}

function jsonLinesOf(rows: readonly TrialRow[]): string {
  return rows.map((row) => JSON.stringify(recordOf(row))).join('\n');
}

/** The public form of a trial. Its id is text, ready to be passed to another command. */
export function recordOf(row: Pick<TrialRow, 'id'>): Record<string, unknown> {
  return { ...row, id: String(row.id) };
}

function* batches<Item>(items: Iterable<Item>): Generator<Item[]> {
  let batch: Item[] = [];
  for (const item of items) {
    if (batch.push(item) < BATCH) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

function tableWriter(hasKpis: boolean): (rows: readonly TrialRow[], withHeader: boolean) => string {
  const header = [
    'ID',
    'Contestant',
    'Suite',
    'Case',
    'Run',
    'Outcome',
    ...(hasKpis ? ['KPI'] : []),
    'Cause',
    'Owner',
    'What happened',
  ];
  const cellsOf = (row: TrialRow): string[] => [
    String(row.id),
    row.contestant,
    row.suite,
    row.case,
    String(row.run),
    row.outcome,
    ...(hasKpis ? [row.kpis?.score.toFixed(0) ?? ''] : []),
    row.cause ?? '',
    row.tag?.owner ?? (row.suggestion ? `${row.suggestion.owner}?` : ''),
    shorten(row.summary, 80),
  ];
  const widths: number[] = [];
  return (rows, withHeader) => formatTable([...(withHeader ? [header] : []), ...rows.map(cellsOf)], [0, 4], widths);
}

/** A misspelt name would otherwise look like "no failures". */
export function refuseUnknownNames({ contestants, suites }: Bakeoff, filter: TrialFilter): void {
  const check = (what: string, names: readonly (string | undefined)[], known: string[]): void => {
    const unknown = names.find((name) => name !== undefined && !known.includes(name));
    if (unknown !== undefined)
      throw new InputError(`This bakeoff has no ${what} "${unknown}". ${suggest(unknown, known)}`);
  };
  check(
    'contestant',
    filter.contestant ?? [],
    contestants.map(({ name }) => name),
  );
  check(
    'suite',
    [filter.suite],
    suites.map(({ name }) => name),
  );
  check('domain', [filter.domain], [...new Set(suites.map(({ domain }) => domain))]);
}
