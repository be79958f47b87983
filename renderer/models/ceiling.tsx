import type { ReactNode } from 'react';
import { BOUNDS, type Calibration } from '#shared/calibration';
import { formatCount } from '#shared/format';

export function Ceiling({ ceiling, limit }: Pick<Calibration, 'ceiling' | 'limit'>): ReactNode {
  if (ceiling === 0) return <span className="text-warn">does not fit</span>;
  return (
    <span className="whitespace-nowrap">
      <span className="font-semibold tabular-nums">{formatCount(ceiling)}</span>{' '}
      <span className="text-muted">bound by {BOUNDS[limit]}</span>
    </span>
  );
}
