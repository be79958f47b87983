import type { ReactNode } from 'react';
import type { Bakeoff } from '#shared/bakeoff';
import { ContestantName } from '../common/contestant-name.tsx';
import { Loaded } from '../common/loaded.tsx';
import { OutcomeMark } from '../common/outcome.tsx';
import { ScrollArea } from '../common/scroll-area.tsx';
import { useTrial } from './use-trial.ts';
import type { View, ViewProps } from './views.ts';

type Props = Pick<ViewProps, 'step' | 'isUnfolded'> & { bakeoff: Bakeoff; view: View };

/** Another trial of the same case, in the same view and at the same step, or its last. */
export function Beside({ id, ...props }: Props & { id: number | undefined }): ReactNode {
  return (
    <aside aria-label="Beside" className="flex min-w-0 flex-1 border-l">
      <ScrollArea className="@container flex-1 space-y-3 px-4 py-3">
        {id === undefined ? (
          <p className="text-muted">No other trial of this case passes.</p>
        ) : (
          <Other id={id} {...props} />
        )}
      </ScrollArea>
    </aside>
  );
}

function Other({ bakeoff, id, view, step, isUnfolded }: Props & { id: number }): ReactNode {
  return (
    <Loaded query={useTrial(bakeoff.id, id)}>
      {(trial) => (
        <>
          <h3 className="flex gap-3 text-xs *:min-w-0">
            <OutcomeMark outcome={trial.outcome} />
            <ContestantName name={trial.contestant} among={bakeoff.contestants} />
            <span className="shrink-0 text-muted">run {trial.run}</span>
          </h3>
          {trial.trace && trial.trace.steps.length > 0 && (
            <view.Content
              trial={trial}
              trace={trial.trace}
              contestant={bakeoff.contestants.find(({ name }) => name === trial.contestant)}
              step={Math.min(step, trial.trace.steps.length - 1)}
              isUnfolded={isUnfolded}
            />
          )}
        </>
      )}
    </Loaded>
  );
}
