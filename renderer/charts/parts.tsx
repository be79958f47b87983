import { createContext, type ReactNode, use } from 'react';
import { shorten } from '#shared/format';
import type { Cell, Plot } from '#shared/results/blocks';

// Charts are styled by attributes alone, so that they look the same in a saved file and in a report.
export const INK = 'var(--color-ink)';
export const MUTED = 'var(--color-muted)';
export const LINE = 'var(--color-line)';
export const PAGE = 'var(--color-page)';
export const AXIS = { tick: { fill: MUTED, fontSize: 11 }, tickLine: false, axisLine: false, interval: 0 } as const;
export const AXIS_HEIGHT = 24;
/** A generous mean width of a character, since text cannot be measured outside a browser. */
export const CHARACTER = 7;
const WIDEST_LABEL = 300;

export interface PlotProps<Type extends Plot['type']> {
  plot: Extract<Plot, { type: Type }>;
  width: number;
}

/** How a chart links to trials. A report has no trials to open, and so provides none. */
export const TrialLinks = createContext<((cell: Cell, shapes: ReactNode) => ReactNode) | null>(null);

/** Gives shapes their tooltip and their link. */
export function Opens({ cell, children }: { cell: Cell; children: ReactNode }): ReactNode {
  const link = use(TrialLinks);
  const shapes = (
    <g>
      <title>{cell.text}</title>
      {children}
    </g>
  );
  return link && cell.filter ? link(cell, shapes) : shapes;
}

/** Shortened in the middle, since models' names often differ only at their ends. */
export function fitText(text: string, width: number): string {
  const length = Math.max(4, Math.floor(width / CHARACTER));
  if (text.length <= length) return text;
  const tail = Math.floor(length / 2.5);
  return shorten(text, length - tail) + text.slice(-tail);
}

export function labelWidth(rows: readonly Cell[], width: number): number {
  return Math.min(width * 0.3, WIDEST_LABEL, Math.max(0, ...rows.map(({ text }) => text.length)) * CHARACTER + 30);
}

export function Label({ cell, x, y, width }: { cell: Cell; x: number; y: number; width: number }): ReactNode {
  return (
    <Opens cell={cell}>
      {cell.colour && <circle cx={x + 4} cy={y} r={4} fill={cell.colour} />}
      <text x={cell.colour ? x + 15 : x} y={y} dy="0.35em" fill={INK} fontSize={12.5} className="normal-nums">
        {fitText(cell.text, width - 29)}
      </text>
    </Opens>
  );
}

/** Round ticks that hold every one of these fractions. */
export function ticksAround(values: number[]): { ticks: number[]; domain: [number, number] } {
  const [low, high] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 1];
  const step = [0.02, 0.05, 0.1, 0.2].find((each) => (high - low) / each <= 6) ?? 0.5;
  const last = Math.max(Math.ceil(high / step - 1e-9), low < 0 ? -Infinity : 1);
  const first = Math.min(Math.floor(low / step + 1e-9), last - 1);
  const ticks = Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
  return { ticks, domain: [first * step, last * step] };
}
