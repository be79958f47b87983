import type { ReactNode } from 'react';
import { type Bakeoff, isSimulated } from '#shared/bakeoff';
import { wordingNote } from '#shared/results/rows';
import { Badge } from '../common/badge.tsx';

export function StateBadges({ bakeoff: { state, contestants, settings, suites } }: { bakeoff: Bakeoff }): ReactNode {
  return (
    <>
      {settings.qualification && <Badge>qualification</Badge>}
      {contestants.some(isSimulated) && <Badge tone="warning">simulated: no model ran</Badge>}
      {wordingNote({ suites }) && <Badge tone="warning">not comparable with upstream</Badge>}
      {state !== 'finished' && <Badge tone={state === 'running' ? 'accent' : 'plain'}>{state}</Badge>}
    </>
  );
}
