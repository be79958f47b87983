import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Bakeoff } from '#shared/bakeoff';
import { Boundary } from '../common/boundary.tsx';
import { Button } from '../common/button.tsx';
import { ContestantName } from '../common/contestant-name.tsx';
import { EmptyState } from '../common/empty-state.tsx';
import { Loaded } from '../common/loaded.tsx';
import { useKeys } from '../common/use-keys.ts';
import { AcceptAnswer } from '../suites/accept-answer.tsx';
import { CheckRuns } from './check-runs.tsx';
import { Peers } from './peers.tsx';
import { SaveAtif } from './save-atif.tsx';
import { Scrubber } from './scrubber.tsx';
import { type ShownTrial, useTrial } from './use-trial.ts';
import { VerdictView } from './verdict-view.tsx';

interface Props {
  bakeoff: Bakeoff;
  id: number;
  onClose?: () => void;
  /** Stays at the foot of the verdict, in the same place for every trial. */
  footer: (trial: ShownTrial) => ReactNode;
}

/** One trial: its trace in the middle, and why it failed on the right. */
export function TrialPanel({ bakeoff, id, onClose, footer }: Props): ReactNode {
  useKeys(onClose ? { Escape: onClose } : {});
  return (
    <Loaded query={useTrial(bakeoff.id, id)}>
      {(trial) => (
        <article aria-label="Trial" className="flex min-w-0 flex-1">
          <div key={trial.id} className="flex min-w-0 flex-1 flex-col">
            <header className="flex items-start gap-3 px-4 pt-2.5">
              <div className="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-3">
                <h2 className="max-w-full truncate text-base font-semibold" title={trial.case}>
                  {trial.case}
                </h2>
                <span className="flex min-w-0 gap-2 text-xs *:min-w-0">
                  <ContestantName name={trial.contestant} among={bakeoff.contestants} />
                  <span className="truncate text-muted">
                    run {trial.run} · {trial.suite} · trial {trial.id}
                  </span>
                </span>
              </div>
              <SaveAtif trial={trial} />
              {onClose && (
                <Button variant="quiet" icon={X} aria-label="Close" className="-mr-2 h-6!" onClick={onClose} />
              )}
            </header>
            {trial.trace && trial.trace.steps.length > 0 ? (
              <Scrubber bakeoff={bakeoff} trial={trial} trace={trial.trace} />
            ) : trial.trace?.agent ? (
              <div className="overflow-auto px-4 pb-4">
                <CheckRuns trace={trial.trace} />
              </div>
            ) : (
              <EmptyState title="There is no trace">
                {trial.trace
                  ? trial.trace.checks?.length
                    ? 'Its agent left no record of its steps.'
                    : 'The model was never asked. The Logs tab has what its server said.'
                  : 'This result came without one.'}
              </EmptyState>
            )}
          </div>
          <aside aria-label="Why" className="flex w-[clamp(18.5rem,25vw,28rem)] shrink-0 flex-col border-l bg-panel">
            <div key={trial.id} className="min-h-0 flex-1 space-y-3 overflow-auto p-3">
              <Boundary>
                <VerdictView trial={trial} />
              </Boundary>
              {!trial.trace?.checks?.[0]?.rewards && <AcceptAnswer trial={trial} />}
              <Peers bakeoff={bakeoff} trial={trial} />
            </div>
            {footer(trial)}
          </aside>
        </article>
      )}
    </Loaded>
  );
}
