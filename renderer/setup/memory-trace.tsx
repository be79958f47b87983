import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Line, LineChart } from 'recharts';
import type { Bakeoff } from '#shared/bakeoff';
import { formatMebibytes } from '#shared/format';
import { contestantColour } from '#shared/palette';
import { api } from '../api.ts';
import { ContestantName } from '../common/contestant-name.tsx';
import { binaryTicks, MemoryAxes } from '../charts/memory-axes.tsx';
import { Section } from '../common/page.tsx';

export function MemoryTrace({ bakeoff: { id, contestants, hardware } }: { bakeoff: Bakeoff }): ReactNode {
  const { data: traces = [] } = useQuery(api.bakeoffs.memory.queryOptions({ id }));
  const peaks = contestants.flatMap(({ name, peakMemoryMiB }) => (peakMemoryMiB ? { name, peakMemoryMiB } : []));
  const longestMs = Math.max(0, ...traces.map(({ samples }) => (samples.at(-1)?.at ?? 0) - (samples[0]?.at ?? 0)));
  const [unit, unitMs] = longestMs > 300_000 ? ['Minutes', 60_000] : ['Seconds', 1000];
  const kind = hardware?.gpus.some(({ totalMiB }) => totalMiB !== null) ? 'VRAM' : 'System memory';
  return (
    <Section title="Memory" hint={`${kind} that each contestant's server held.`}>
      <div className="card space-y-2 p-4">
        <LineChart responsive width="100%" height={220} title="Memory over time" margin={{ top: 8, right: 16 }}>
          <MemoryAxes
            mostMiB={1.05 * Math.max(...peaks.map(({ peakMemoryMiB }) => peakMemoryMiB))}
            x={{
              key: 'time',
              label: `${unit} since it loaded`,
              ticks: binaryTicks(longestMs / unitMs, 8),
              format: String,
            }}
          />
          {traces.map(({ name, samples }) => (
            <Line
              key={name}
              type="stepAfter"
              dataKey="usedMiB"
              data={samples.map(({ at, usedMiB }) => ({ time: (at - (samples[0]?.at ?? at)) / unitMs, usedMiB }))}
              stroke={contestantColour(contestants, name)}
              strokeWidth={2}
              dot={samples.length === 1}
              isAnimationActive={false}
            />
          ))}
        </LineChart>
        <ul className="flex flex-wrap gap-x-6 gap-y-1">
          {peaks.map(({ name, peakMemoryMiB }) => (
            <li key={name}>
              <ContestantName name={name} among={contestants} />{' '}
              <span className="text-muted">peak {formatMebibytes(peakMemoryMiB)}</span>
            </li>
          ))}
        </ul>
      </div>
    </Section>
  );
}
