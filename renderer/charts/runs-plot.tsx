import type { ReactNode } from 'react';
import { formatPercent } from '#shared/format';
import { INK, MUTED, Opens, PAGE, type PlotProps, ticksAround } from './parts.tsx';
import { RowChart } from './row-chart.tsx';

const MOST_NUMBERED = 12;
const ROW_HEIGHT = 42;
/** Dots that would cover one another move to the next lane. */
const LANES = [0, -12, 12];

export function RunsPlot({ plot: { rows }, width }: PlotProps<'runs'>): ReactNode {
  const isNumbered = rows.every(({ marks }) => marks.length <= MOST_NUMBERED);
  const radius = isNumbered ? 7.5 : 3.5;
  const values = [...new Set(rows.flatMap(({ marks }) => marks.map(({ value }) => value)))];
  return (
    <RowChart
      rows={rows}
      width={width}
      rowHeight={ROW_HEIGHT}
      room={{ top: 4, right: 76 }}
      axis={{ ...ticksAround(values), tickFormatter: (value: number) => formatPercent(value, 0) }}
      draw={({ marks, colour, figure }, x, y) => {
        const sorted = marks.toSorted((a, b) => a.value - b.value);
        const [first, last] = [sorted[0], sorted.at(-1)];
        const taken = LANES.map(() => -Infinity);
        return (
          <>
            {first && last && (
              <line x1={x(first.value)} x2={x(last.value)} y1={y} y2={y} stroke={colour} strokeWidth={2} />
            )}
            {sorted.map((mark) => {
              const cx = x(mark.value);
              const free = taken.findIndex((end) => cx - end > 1.6 * radius);
              const lane = free < 0 ? taken.indexOf(Math.min(...taken)) : free;
              taken[lane] = cx;
              const cy = y + (LANES[lane] ?? 0);
              return (
                <Opens key={mark.run} cell={mark}>
                  <circle cx={cx} cy={cy} r={radius} fill={PAGE} stroke={colour} strokeWidth={2} />
                  {isNumbered && (
                    <text x={cx} y={cy} dy="0.35em" textAnchor="middle" fontSize={9.5} fontWeight={600} fill={INK}>
                      {mark.run}
                    </text>
                  )}
                </Opens>
              );
            })}
            <text x={width - 2} y={y} dy="0.35em" textAnchor="end" fontSize={12} fill={MUTED}>
              {figure}
            </text>
          </>
        );
      }}
    />
  );
}
