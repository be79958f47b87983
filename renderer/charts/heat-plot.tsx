import type { ReactNode } from 'react';
import { formatPercent } from '#shared/format';
import { fitText, INK, labelWidth, MUTED, Opens, type PlotProps } from './parts.tsx';
import { RowChart } from './row-chart.tsx';

const NARROWEST_CELL = 60;
/** In a cell narrower than this, each part of the spread takes a line of its own, as does the heading's last word. */
const ROOMY_CELL = 108;
const LINE_HEIGHT = 13;

/** Grows past `width` only when even narrow cells do not fit. */
export function HeatPlot({ plot: { rows, columns }, width: offered }: PlotProps<'heat'>): ReactNode {
  const needed = columns.length * NARROWEST_CELL;
  const width = Math.max(offered, needed + labelWidth(rows, offered));
  const names = labelWidth(rows, width);
  const cellWidth = (width - names) / Math.max(1, columns.length);
  const isNarrow = cellWidth < ROOMY_CELL;
  const extra = isNarrow ? LINE_HEIGHT : 0;
  const rowHeight = 42 + extra;
  const values = rows.flatMap(({ cells }) => cells.flatMap((cell) => cell?.value ?? []));
  // Most scores are high, so the shades span those present, though never less than half of the scale.
  const floor = values.reduce((least, value) => Math.min(least, value), 0.5);
  return (
    <RowChart
      rows={rows}
      width={width}
      rowHeight={rowHeight}
      room={{ top: 22 + extra, right: 0 }}
      axis={{ hide: true, domain: [0, columns.length] }}
      draw={({ cells }, x, y) =>
        cells.map((cell, column) => (
          <Opens key={column} cell={cell ?? { text: 'No measured trial' }}>
            {cell && (
              <rect
                x={x(column) + 1}
                y={y - rowHeight / 2 + 1}
                width={cellWidth - 2}
                height={rowHeight - 2}
                rx={4}
                fill="var(--color-accent)"
                opacity={0.03 + 0.42 * ((cell.value - floor) / (1 - floor)) ** 2}
              />
            )}
            <text textAnchor="middle" fill={INK}>
              <tspan x={x(column + 0.5)} y={y - 2 - extra / 2} fontSize={13} fontWeight={600}>
                {cell ? formatPercent(cell.value) : '–'}
              </tspan>
              {cell &&
                (isNarrow ? cell.spread : [cell.spread.join(' · ')]).map((line) => (
                  <tspan key={line} x={x(column + 0.5)} dy={LINE_HEIGHT + 1} fontSize={10.5} fillOpacity={0.8}>
                    {` ${line}`}
                  </tspan>
                ))}
            </text>
          </Opens>
        ))
      }
    >
      {columns.map((column, index) => (
        <Opens key={column.text} cell={column}>
          <text textAnchor="middle" fontSize={isNarrow ? 11 : 11.5} fill={MUTED}>
            {(isNarrow ? column.text.split(/(?= \S+$)/) : [column.text]).map((line, place) => (
              <tspan key={place} x={names + (index + 0.5) * cellWidth} y={(place + 1) * LINE_HEIGHT}>
                {fitText(line, cellWidth * 1.15)}
              </tspan>
            ))}
          </text>
        </Opens>
      ))}
    </RowChart>
  );
}
