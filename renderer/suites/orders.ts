import type { CaseStats } from '#shared/suite/browsing';

export interface CaseRow {
  id: string;
  prompt: string;
  stats: CaseStats | undefined;
  findings: { place: string; message: string }[];
}

/** Higher comes first. */
const ORDERS = {
  'Hardest first': ({ stats }) => (stats ? 1 - stats.passed / stats.measured : -1),
  'Flakiest first': ({ stats }) => stats?.flaky ?? -1,
  'Separating first': ({ stats }) => Number(stats?.separates ?? -1),
  'Problems first': ({ findings }) => findings.length,
} satisfies Record<string, (row: CaseRow) => number>;

type Order = keyof typeof ORDERS;
export const orderNames = Object.keys(ORDERS) as Order[];

export function ordered(rows: CaseRow[], order: Order | undefined): CaseRow[] {
  return order ? rows.toSorted((a, b) => ORDERS[order](b) - ORDERS[order](a)) : rows;
}
