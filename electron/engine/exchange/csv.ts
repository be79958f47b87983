import { stringify } from 'csv-stringify/sync';

/** A spreadsheet would run a cell that starts like a formula, so those are quoted as text. */
export function formatCsv(rows: readonly (readonly unknown[])[]): string {
  return stringify([...rows], { escape_formulas: true, eof: false });
}
