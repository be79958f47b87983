import { formatCount } from '#shared/format';
import { formatTable } from '../../../electron/cli/table.ts';

export interface Timing {
  wallMs: number;
  /** Of the command, the engine or the page. Unlike wall time, it hardly depends on what else the machine is doing. */
  cpuMs?: number;
}

/** By row. A plain number is in the unit that its label names. */
export type Figures = Record<string, Timing | number>;

function cellOf(figure: Figures[string] | undefined) {
  if (typeof figure !== 'object') return figure === undefined ? '' : figure.toFixed(figure < 10 ? 1 : 0);
  return formatCount(figure.wallMs) + (figure.cpuMs === undefined ? '' : ` (${formatCount(figure.cpuMs)})`);
}

export function printFigures(title: string, columns: ReadonlyMap<string, Figures>) {
  const labels = new Set([...columns.values()].flatMap((figures) => Object.keys(figures)));
  const rows = [...labels].map((label) => [label, ...[...columns.values()].map((figures) => cellOf(figures[label]))]);
  const numeric = [...columns.keys()].map((_name, index) => index + 1);
  console.log(`${formatTable([[`${title}: wall ms (CPU ms)`, ...columns.keys()], ...rows], numeric)}\n`);
}
