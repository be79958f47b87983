import { z } from 'zod';
import type { Outcome } from '../causes.ts';
import { formatCount, plural } from '../format.ts';
import type { Standings } from '../statistics/standings.ts';
import type { Chart } from './blocks.ts';
import { eachContestant } from './rows.ts';

export const GRID_PAGE = 40;
export const GRID_RUNS = 20;
export const gridOrderSchema = z.enum(['most disputed', 'most failed', 'suite order']);

export const gridQuerySchema = z.object({
  order: gridOrderSchema,
  domain: z.string().optional(),
  /** From 0. */
  page: z.int().min(0),
});

export type GridQuery = z.infer<typeof gridQuerySchema>;

export interface CaseGrid {
  total: number;
  /** The place of the first row among all. */
  offset: number;
  /** `outcomes` has a list for each contestant in the bakeoff's order, by run, up to run `GRID_RUNS`. */
  rows: { suite: string; domain: string; case: string; outcomes: Outcome[][] }[];
}

const ORDERS: Record<GridQuery['order'], string> = {
  'most disputed': 'those that split the contestants most come first',
  'most failed': 'the most failed first',
  'suite order': 'in suite order',
};

export function gridChart(standings: Standings, { total, offset, rows }: CaseGrid, order: GridQuery['order']): Chart {
  const columns = eachContestant(standings, (each, row) => ({ ...row, place: standings.contestants.indexOf(each) }));
  const drawn = rows.map(({ suite, domain, case: name, outcomes }) => ({
    text: `${domain} / ${name}`,
    filter: { suite, case: name },
    cells: columns.map(({ text, place }) => ({
      outcomes: outcomes[place] ?? [],
      text: `${text} on ${name}: ${outcomes[place]?.join(', ') || 'no trial'}`,
      filter: { contestant: [text], suite, case: name },
    })),
  }));
  const range = `${formatCount(Math.min(total, offset + 1))} to ${formatCount(offset + rows.length)} of ${plural(total, 'case')}`;
  const cut = standings.runNumbers.some((run) => run > GRID_RUNS) ? ` A cell shows runs 1 to ${GRID_RUNS}.` : '';
  return {
    kind: 'chart',
    title: 'Every trial',
    caption: `${range}, ${ORDERS[order]}.${cut} ●\u00a0passed, ×\u00a0failed, ○\u00a0unmeasured.`,
    plot: { type: 'grid', columns, rows: drawn },
  };
}
