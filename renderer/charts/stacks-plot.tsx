import type { ReactNode } from 'react';
import { Bar, type BarShapeProps } from 'recharts';
import { sumBy } from '#shared/collections';
import { formatCount } from '#shared/format';
import type { Mark } from '#shared/results/blocks';
import { CHARACTER, Label, MUTED, Opens, PAGE, type PlotProps } from './parts.tsx';
import { RowChart } from './row-chart.tsx';

const LEGEND_LINE = 20;

const MOST_TICKS = 8;

/** Round ticks on an axis that ends with the longest bar. */
function ticksUpTo(most: number): { ticks: number[]; domain: [number, number] } {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(most / MOST_TICKS)));
  const step = unit * ([1, 2, 5].find((times) => most / (unit * times) <= MOST_TICKS) ?? 10);
  return { ticks: Array.from({ length: Math.floor(most / step) + 1 }, (_, index) => index * step), domain: [0, most] };
}

export function StacksPlot({ plot: { rows, series }, width }: PlotProps<'stacks'>): ReactNode {
  let [left, line] = [0, 0];
  const legend: ReactNode[] = [];
  for (const cell of series) {
    const room = cell.text.length * CHARACTER + 30;
    if (left > 0 && left + room > width) [left, line] = [0, line + 1];
    left += room;
    legend.push(<Label key={cell.text} cell={cell} x={left - room} y={(line + 0.5) * LEGEND_LINE} width={room} />);
  }
  const totalOf = ({ parts }: { parts: Mark[] }): number => sumBy(parts, ({ value }) => value);
  return (
    <RowChart
      rows={rows}
      width={width}
      rowHeight={30}
      room={{ top: (line + 1) * LEGEND_LINE + 10, right: 56 }}
      axis={{ ...ticksUpTo(Math.max(1, ...rows.map(totalOf))), tickFormatter: formatCount }}
      draw={(row, x, y) => (
        <text x={x(totalOf(row)) + 6} y={y} dy="0.35em" fontSize={12} fill={MUTED}>
          {formatCount(totalOf(row))}
        </text>
      )}
    >
      {legend}
      {series.map(({ text, colour }, place) => (
        <Bar
          key={text}
          stackId="all"
          barSize={20}
          isAnimationActive={false}
          dataKey={({ parts }: { parts: Mark[] }) => parts[place]?.value ?? 0}
          shape={(bar: BarShapeProps) => <Part bar={bar} place={place} colour={colour} />}
        />
      ))}
    </RowChart>
  );
}

function Part({ bar, place, colour }: { bar: BarShapeProps; place: number; colour: string }): ReactNode {
  const { x, y, width, height } = bar;
  const part = (bar.payload as { parts: Mark[] }).parts[place];
  if (!part?.value) return null;
  const count = formatCount(part.value);
  return (
    <Opens cell={part}>
      <rect x={x} y={y} width={width} height={height} fill={colour} stroke={PAGE} />
      {width > count.length * CHARACTER + 6 && (
        <text
          x={x + width / 2}
          y={y + height / 2}
          dy="0.35em"
          textAnchor="middle"
          fontSize={11}
          fontWeight={600}
          fill="#fff"
        >
          {count}
        </text>
      )}
    </Opens>
  );
}
