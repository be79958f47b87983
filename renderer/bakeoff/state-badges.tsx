import type { ReactNode } from 'react';
import { type Bakeoff, isSimulated } from '#shared/bakeoff';
import { Badge } from '../common/badge.tsx';

export function StateBadges({ bakeoff: { state, contestants } }: { bakeoff: Bakeoff }): ReactNode {
  return (
    <>
      {contestants.some(isSimulated) && <Badge tone="warning">simulated: no model ran</Badge>}
      {state !== 'finished' && <Badge tone={state === 'running' ? 'accent' : 'plain'}>{state}</Badge>}
    </>
  );
}
