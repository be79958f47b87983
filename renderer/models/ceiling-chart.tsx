import type { ReactNode } from 'react';
import { Line, LineChart, ReferenceDot, ReferenceLine } from 'recharts';
import { type CalibrationProgress, type CandidateProgress, describeProbe } from '#shared/calibration';
import { formatCount, formatMebibytes } from '#shared/format';
import { contestantColour } from '#shared/palette';
import { binaryTicks, MemoryAxes } from '../charts/memory-axes.tsx';

interface Props extends Pick<CalibrationProgress, 'request' | 'forecast'> {
  candidates?: CandidateProgress[];
}

/** Memory against context: a dashed line for each prediction, and a mark for each load. */
export function CeilingChart({ request, forecast: { memory, budgetMiB, models }, candidates = [] }: Props): ReactNode {
  const cardMiB = Math.min(memory.totalMiB, request.memoryLimitMiB ?? Infinity);
  const cardName = cardMiB < memory.totalMiB ? 'limit' : memory.source === 'nvidia' ? 'card' : 'system memory';
  const marks = candidates.flatMap(({ name, probes }) => probes.map((probe) => ({ name, probe })));
  const contexts = [...models.flatMap(({ curve }) => curve), ...marks.map(({ probe }) => probe)];
  const ticks = binaryTicks(Math.max(1024, ...contexts.map(({ context }) => context)), 8);
  const format = (tokens: number): string => (tokens < 1024 ? formatCount(tokens) : `${tokens / 1024}K`);
  return (
    <figure>
      <LineChart responsive width="100%" height={340} title="Memory against context" margin={{ top: 12, right: 16 }}>
        <MemoryAxes
          leastMiB={Math.min(budgetMiB, ...contexts.map(({ usedMiB }) => usedMiB ?? cardMiB))}
          mostMiB={Math.max(cardMiB, ...marks.map(({ probe }) => probe.usedMiB ?? 0))}
          x={{ key: 'context', label: 'Context, in tokens', ticks, format }}
        />
        <ReferenceLine y={cardMiB} stroke="var(--color-ink)" />
        <ReferenceLine y={budgetMiB} stroke="var(--color-muted)" strokeDasharray="2 3" />
        {models.map(({ name, path, curve }) => (
          <Line
            key={path}
            data={curve}
            dataKey="usedMiB"
            stroke={contestantColour(models, name)}
            strokeWidth={1.5}
            strokeDasharray="5 4"
            dot={false}
            isAnimationActive={false}
          />
        ))}
        {marks.map(({ name, probe }, index) => (
          <ReferenceDot
            key={index}
            x={probe.context}
            y={probe.usedMiB ?? cardMiB}
            shape={({ cx = 0, cy = 0 }: { cx?: number; cy?: number }) => (
              <g transform={`translate(${cx} ${cy})`} color={contestantColour(models, name)}>
                <title>{`${name}: ${describeProbe(probe)}`}</title>
                {probe.verdict === 'fits' ? (
                  <circle r={4.5} fill="currentColor" stroke="var(--color-page)" />
                ) : (
                  <path d="M-4-4 4 4M-4 4 4-4" stroke="currentColor" strokeWidth={2} />
                )}
              </g>
            )}
          />
        ))}
      </LineChart>
      <figcaption className="flex flex-wrap justify-center gap-x-5 pt-1 text-xs text-muted">
        <span className="text-ink">
          ― {cardName} {formatMebibytes(cardMiB)}
        </span>
        <span>⋯ usable {formatMebibytes(budgetMiB)}</span>
        <span>– – predicted</span>
        {marks.length > 0 && <span>● measured, fits</span>}
        {marks.some(({ probe }) => probe.verdict !== 'fits') && <span>✕ measured, does not fit</span>}
      </figcaption>
    </figure>
  );
}
