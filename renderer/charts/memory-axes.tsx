import type { ReactNode } from 'react';
import { CartesianGrid, XAxis, YAxis } from 'recharts';
import { formatMebibytes } from '#shared/format';
import { AXIS, LINE } from './parts.tsx';

/** From 0 to at least `most`, in at most `count` steps of a power of two. */
export function binaryTicks(most: number, count: number): number[] {
  const step = 2 ** Math.ceil(Math.log2(Math.max(1, most / count)));
  return Array.from({ length: Math.ceil(most / step) + 1 }, (_unused, index) => index * step);
}

/** Axes for points that have `usedMiB`. */
export function MemoryAxes({
  leastMiB = 0,
  mostMiB,
  x,
}: {
  leastMiB?: number;
  mostMiB: number;
  x: { key: string; label: string; ticks: number[]; format: (value: number) => string };
}): ReactNode {
  const all = binaryTicks(mostMiB, leastMiB > mostMiB / 2 ? 17 : 9);
  const ticks = all.slice(
    Math.max(
      0,
      all.findLastIndex((tick) => tick < leastMiB),
    ),
  );
  return (
    <>
      <CartesianGrid vertical={false} stroke={LINE} />
      <XAxis
        {...AXIS}
        type="number"
        dataKey={x.key}
        height={40}
        domain={[0, x.ticks.at(-1) ?? 1]}
        ticks={x.ticks}
        tickFormatter={x.format}
        label={{ value: x.label, position: 'insideBottom', ...AXIS.tick }}
      />
      <YAxis
        {...AXIS}
        type="number"
        dataKey="usedMiB"
        width={66}
        allowDataOverflow
        domain={[ticks[0] ?? 0, ticks.at(-1) ?? 1]}
        ticks={ticks}
        tickFormatter={formatMebibytes}
      />
    </>
  );
}
