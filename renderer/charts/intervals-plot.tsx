import type { ReactNode } from 'react';
import { ReferenceLine } from 'recharts';
import { sumBy } from '#shared/collections';
import { formatPercent } from '#shared/format';
import { signedPoints } from '#shared/results/tables';
import { CHARACTER, INK, MUTED, Opens, PAGE, type PlotProps, ticksAround } from './parts.tsx';
import { RowChart } from './row-chart.tsx';

const TICK_TEXT = {
  score: (value: number) => formatPercent(value, 0),
  difference: (value: number) => signedPoints(value).replace('.0', ''),
  kpi: (value: number) => (value * 1000).toFixed(0),
};

export function IntervalsPlot({ plot: { rows, header, scale }, width }: PlotProps<'intervals'>): ReactNode {
  const columns = header.map(
    (label, column) =>
      Math.max(label.length, ...rows.map(({ figures }) => figures[column]?.text.length ?? 0)) * CHARACTER + 16,
  );
  const columnEnd = (column: number): number => width - 2 - sumBy(columns.slice(column + 1), Number);
  const ends = rows.flatMap(({ mark }) => (mark ? [mark.low, mark.high] : []));
  const ranks = Math.max(0, ...rows.map(({ rank = '' }) => rank.length));

  return (
    <RowChart
      rows={rows}
      width={width}
      rowHeight={rows.length > 10 ? 24 : 30}
      room={{ top: 20, left: ranks && Math.max(4, ranks) * CHARACTER + 12, right: sumBy(columns, Number) + 20 }}
      axis={{
        ...ticksAround(scale === 'difference' ? [0, ...ends] : ends),
        tickFormatter: TICK_TEXT[scale],
      }}
      draw={({ rank, mark, figures, colour }, x, y) => (
        <>
          <text x={0} y={y} dy="0.35em" fill={MUTED} fontSize={12.5}>
            {rank}
          </text>
          {mark && (
            <Opens cell={mark}>
              <rect
                x={x(mark.low)}
                y={y - 5}
                width={x(mark.high) - x(mark.low)}
                height={10}
                rx={5}
                fill={colour}
                opacity={0.35}
              />
              <circle cx={x(mark.value)} cy={y} r={6.5} fill={colour} stroke={PAGE} strokeWidth={1.5} />
            </Opens>
          )}
          {figures.map((figure, column) => (
            <Opens key={column} cell={figure}>
              <text
                x={columnEnd(column)}
                y={y}
                dy="0.35em"
                textAnchor="end"
                fontSize={12.5}
                fill={column === 0 ? INK : MUTED}
                fontWeight={column === 0 ? 600 : 400}
              >
                {figure.text}
              </text>
            </Opens>
          ))}
        </>
      )}
    >
      {scale === 'difference' && <ReferenceLine x={0} stroke={MUTED} />}
      <g fill={MUTED} fontSize={11}>
        {ranks > 0 && <text y={12}>Rank</text>}
        {header.map((label, column) => (
          <text key={label} x={columnEnd(column)} y={12} textAnchor="end">
            {label}
          </text>
        ))}
      </g>
    </RowChart>
  );
}
