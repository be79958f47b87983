import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { formatMebibytes } from '#shared/format';
import { api, STILL } from '../api.ts';
import { Meter } from '../common/meter.tsx';

export function MemoryGauge(): ReactNode {
  const { data: memory } = useQuery(api.machine.memory.queryOptions(undefined, { ...STILL, refetchInterval: 2000 }));
  if (!memory) return null;
  const label = memory.source === 'nvidia' ? 'VRAM' : 'System memory';
  return (
    <div
      className="space-y-1.5 p-2 text-xs text-muted"
      title={memory.note ?? memory.gpus.map(({ name }) => name).join(', ')}
    >
      <div className="font-medium">{label}</div>
      <Meter label={label} value={memory.usedMiB} max={memory.totalMiB} />
      <div>
        {formatMebibytes(memory.usedMiB)} of {formatMebibytes(memory.totalMiB)}
      </div>
    </div>
  );
}
