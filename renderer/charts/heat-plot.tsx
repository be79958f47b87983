import type { ReactNode } from 'react';
import { formatPercent } from '#shared/format';
import { fitText, INK, labelWidth, MUTED, Opens, type PlotProps } from './parts.tsx';
import { RowChart } from './row-chart.tsx';

const NARROWEST_CELL = 104;
const ROW_HEIGHT = 42;

/** Grows past `width` rather than squeeze its cells. */
export function HeatPlot({ plot: { rows, columns }, width: offered }: PlotProps<'heat'>): ReactNode {
  const needed = columns.length * NARROWEST_CELL;
  const width = Math.max(offered, needed + labelWidth(rows, offered));
  const names = labelWidth(rows, width);
  const cellWidth = (width - names) / Math.max(1, columns.length);
  const values = rows.flatMap(({ cells }) => cells.flatMap((cell) => cell?.value ?? []));
  // Most scores are high, so the shades span those present, though never less than half of the scale.
  const floor = values.reduce((least, value) => Math.min(least, value), 0.5);
  return (
    <RowChart
      rows={rows}
      width={width}
      rowHeight={ROW_HEIGHT}
      room={{ top: 22, right: 0 }}
      axis={{ hide: true, domain: [0, columns.length] }}
      draw={({ cells }, x, y) =>
        cells.map((cell, column) => (
          <Opens key={column} cell={cell ?? { text: 'No measured trial' }}>
            {cell && (
              <rect
                x={x(column) + 1}
                y={y - ROW_HEIGHT / 2 + 1}
                width={cellWidth - 2}
                height={ROW_HEIGHT - 2}
                rx={4}
                fill="var(--color-accent)"
                opacity={0.03 + 0.42 * ((cell.value - floor) / (1 - floor)) ** 2}
              />
            )}
            <text textAnchor="middle" fill={INK}>
              <tspan x={x(column + 0.5)} y={y - 2} fontSize={13} fontWeight={600}>
                {cell ? formatPercent(cell.value) : '–'}
              </tspan>{' '}
              <tspan x={x(column + 0.5)} y={y + 12} fontSize={10.5} fillOpacity={0.8}>
                {cell?.spread}
              </tspan>
            </text>
          </Opens>
        ))
      }
    >
      {columns.map((column, index) => (
        <Opens key={column.text} cell={column}>
          <text x={names + (index + 0.5) * cellWidth} y={13} textAnchor="middle" fontSize={11.5} fill={MUTED}>
            {fitText(column.text, cellWidth * 1.1)}
          </text>
        </Opens>
      ))}
    </RowChart>
  );
}
