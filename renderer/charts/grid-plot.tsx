import type { ComponentProps, ReactNode } from 'react';
import { type Outcome, outcomeSchema } from '#shared/causes';
import { CHARACTER, Label, labelWidth, MUTED, Opens, type PlotProps } from './parts.tsx';

const PITCH = 11;
const MARKS_A_LINE = 10;
const SLANTED_NAME = 200;
const MANY_COLUMNS = 12;

const dot =
  (radius: number) =>
  (x: number, y: number): string =>
    `M${x - radius},${y}a${radius},${radius} 0 1 0 ${2 * radius},0a${radius},${radius} 0 1 0 ${-2 * radius},0`;

const MARKS: Record<Outcome, { shape: (x: number, y: number) => string; look: ComponentProps<'path'> }> = {
  pass: { shape: dot(2.75), look: { fill: 'var(--color-pass)' } },
  fail: {
    shape: (x, y) => `M${x - 3},${y - 3}l6,6m0,-6l-6,6`,
    look: { stroke: 'var(--color-fail)', strokeWidth: 1.8 },
  },
  unmeasured: { shape: dot(3), look: { fill: 'none', stroke: MUTED } },
};

/** Grows past `width` rather than squeeze its cells. A cell's marks are a few paths, however many runs it has. */
export function GridPlot({ plot: { columns, rows }, width: offered }: PlotProps<'grid'>): ReactNode {
  const runs = Math.max(1, ...rows.flatMap(({ cells }) => cells.map(({ outcomes }) => outcomes.length)));
  const perLine = Math.min(runs, MARKS_A_LINE);
  const rowHeight = Math.ceil(runs / perLine) * PITCH + 11;
  // Many contestants need the room more than the names of cases do.
  const names = labelWidth(rows, columns.length > MANY_COLUMNS ? offered * 0.6 : offered);
  const longest = Math.max(...columns.map(({ text }) => text.length)) * CHARACTER + 30;
  const isSlanted = longest * columns.length > (offered - names) * 1.15;
  const slant = isSlanted ? Math.min(longest, SLANTED_NAME) * Math.SQRT1_2 : 0;
  const cellWidth = Math.max(perLine * PITCH + 10, 28, Math.min(longest, (offered - names - slant) / columns.length));
  const top = isSlanted ? slant + 12 : 26;
  const right = names + columns.length * cellWidth;

  return (
    <svg width={Math.max(offered, Math.floor(right + slant))} height={top + rows.length * rowHeight}>
      {columns.map((column, index) => (
        <g
          key={column.text}
          transform={`translate(${names + index * cellWidth + 6} ${top - 12}) rotate(${isSlanted ? -45 : 0})`}
        >
          <Label cell={column} x={0} y={0} width={isSlanted ? SLANTED_NAME : cellWidth + 14} />
        </g>
      ))}
      {rows.map((row, index) => (
        <g key={index} transform={`translate(0 ${top + index * rowHeight})`}>
          {index % 2 === 0 && <rect width={right} height={rowHeight} rx={3} fill="var(--color-panel)" />}
          <Label cell={row} x={6} y={rowHeight / 2} width={names + 12} />
          {row.cells.map((cell, column) => {
            const left = names + column * cellWidth;
            return (
              <Opens key={column} cell={cell}>
                <rect x={left} width={cellWidth} height={rowHeight} fill="transparent" />
                {outcomeSchema.options.map((outcome) => {
                  const { shape, look } = MARKS[outcome];
                  const shapes = cell.outcomes.map((each, run) =>
                    each === outcome
                      ? shape(Math.round(left) + 10 + (run % perLine) * PITCH, (1 + Math.floor(run / perLine)) * PITCH)
                      : '',
                  );
                  return cell.outcomes.includes(outcome) && <path key={outcome} d={shapes.join('')} {...look} />;
                })}
              </Opens>
            );
          })}
        </g>
      ))}
    </svg>
  );
}
