import { useMutation } from '@tanstack/react-query';
import { Pause, Play, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Bakeoff, completion } from '#shared/bakeoff';
import { formatCount, formatTimeLeft } from '#shared/format';
import { api } from '../api.ts';
import { Button } from '../common/button.tsx';
import { ContestantName } from '../common/contestant-name.tsx';
import { Meter } from '../common/meter.tsx';
import { ErrorNotice } from '../common/notice.tsx';

/** The live run, or what is left of one that stopped. */
export function RunStatus({ bakeoff }: { bakeoff: Bakeoff }): ReactNode {
  const { id, state, progress, stopRequest, error } = bakeoff;
  const stop = useMutation(api.runs.stop.mutationOptions());
  const resume = useMutation(api.runs.resume.mutationOptions());
  if (state === 'finished') return null;
  const { done, total } = completion(bakeoff);
  return (
    <section aria-label="Run" className="card mx-6 mb-1 space-y-2 bg-panel px-4 py-3">
      <div className="flex items-center gap-2">
        <div className="mr-3 flex-1 space-y-1.5">
          <div className="flex justify-between">
            <span className="font-medium">
              {formatCount(done)} of {formatCount(total)} trials
            </span>
            <span className="text-muted">{outlook(bakeoff)}</span>
          </div>
          <Meter label="Trials done" value={done} max={total} />
        </div>
        {state === 'running' ? (
          <>
            <Button icon={Pause} disabled={stopRequest !== null} onClick={() => stop.mutate({ id, request: 'pause' })}>
              Pause
            </Button>
            <Button
              icon={Square}
              disabled={stopRequest === 'cancel'}
              onClick={() => stop.mutate({ id, request: 'cancel' })}
            >
              Cancel
            </Button>
          </>
        ) : (
          <Button variant="primary" icon={Play} disabled={resume.isPending} onClick={() => resume.mutate({ id })}>
            Resume
          </Button>
        )}
      </div>
      {state === 'running' && (
        <ul className="flex h-4 gap-5 overflow-hidden text-xs whitespace-nowrap">
          {progress?.activity.map(({ contestant, doing }) => (
            <li key={contestant}>
              <ContestantName name={contestant} among={bakeoff.contestants} />{' '}
              <span className="text-muted">{doing}</span>
            </li>
          ))}
        </ul>
      )}
      <ErrorNotice error={resume.error ?? (error ? { message: error } : null)} />
    </section>
  );
}

function outlook({ state, stopRequest, progress }: Bakeoff): string {
  if (state !== 'running') return 'Every finished trial is kept';
  if (stopRequest) return stopRequest === 'pause' ? 'Pausing once the trials in flight finish' : 'Cancelling';
  return progress?.etaMs == null ? 'Estimating the time left' : `About ${formatTimeLeft(progress.etaMs)} left`;
}
