import type { ReactNode } from 'react';
import { CartesianGrid, Scatter, ScatterChart, useXAxisScale, useYAxisScale, XAxis, YAxis } from 'recharts';
import { formatDuration, formatPercent } from '#shared/format';
import { AXIS, Label, labelWidth, LINE, MUTED, Opens, PAGE, type PlotProps, ticksAround } from './parts.tsx';

const LABEL_HEIGHT = 19;
const TOP = 12;
const BOTTOM = 42;
const GAP = 28;

export function SpeedPlot({ plot, width }: PlotProps<'speed'>): ReactNode {
  const { points } = plot;
  const height = Math.max(320, points.length * LABEL_HEIGHT + TOP + BOTTOM);
  const margin = { top: TOP, right: labelWidth(points, width) + GAP, bottom: 0, left: 0 };
  return (
    <ScatterChart width={width} height={height} margin={margin} accessibilityLayer={false}>
      <CartesianGrid stroke={LINE} syncWithTicks />
      <XAxis
        type="number"
        dataKey="ms"
        height={BOTTOM}
        tickFormatter={formatDuration}
        label={{ value: 'Median time for a trial', position: 'insideBottom', offset: 4, fill: MUTED, fontSize: 11 }}
        {...AXIS}
      />
      <YAxis
        type="number"
        dataKey="mark.value"
        width={44}
        tickFormatter={(value: number) => formatPercent(value, 0)}
        {...ticksAround(points.flatMap(({ mark }) => [mark.low, mark.high]))}
        {...AXIS}
      />
      <Scatter data={points} isAnimationActive={false} shape={<g />} />
      <Points plot={plot} width={width} bottom={height - BOTTOM} />
    </ScatterChart>
  );
}

function spreadApart(heights: number[], bottom: number): number[] {
  let above = -Infinity;
  return heights.map(
    (y, index) =>
      (above = Math.min(Math.max(y, above + LABEL_HEIGHT), bottom - (heights.length - 1 - index) * LABEL_HEIGHT)),
  );
}

/** Names stand in a column beside the plot, each joined to its point, so that they never overlap. */
function Points({ plot: { points }, width, bottom }: PlotProps<'speed'> & { bottom: number }): ReactNode {
  const [xScale, yScale] = [useXAxisScale(), useYAxisScale()];
  if (!xScale || !yScale) return null;
  const names = labelWidth(points, width);
  const edge = width - names;
  const ordered = points.toSorted((a, b) => b.mark.value - a.mark.value);
  const places = spreadApart(
    ordered.map(({ mark }) => yScale(mark.value) ?? 0),
    bottom,
  );
  return ordered.map((point, index) => {
    const { mark, ms, colour, text } = point;
    const [x, y] = [xScale(ms) ?? 0, yScale(mark.value) ?? 0];
    const above = places[index] ?? y;
    return (
      <g key={text}>
        <path
          d={`M${x},${y} H${edge - GAP} L${edge - 3},${above}`}
          fill="none"
          stroke={colour}
          strokeDasharray="2 3"
          opacity={0.7}
        />
        <Opens cell={mark}>
          <line
            x1={x}
            x2={x}
            y1={yScale(mark.low)}
            y2={yScale(mark.high)}
            stroke={colour}
            strokeWidth={4}
            strokeLinecap="round"
            opacity={0.35}
          />
          <circle cx={x} cy={y} r={6.5} fill={colour} stroke={PAGE} strokeWidth={1.5} />
        </Opens>
        <Label cell={point} x={edge} y={above} width={names} />
      </g>
    );
  });
}
