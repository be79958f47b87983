import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../api.ts';
import { LogLines } from '../logs/log-lines.tsx';
import type { ViewProps } from './views.ts';

/** A server's last lines about a request can come just after its reply. */
const MARGIN_MS = 250;
const MOST_LINES = 2000;

export function StepLog({ contestant, trace, step }: ViewProps): ReactNode {
  const own = trace.steps[step];
  const span = own && { from: own.startedAt - MARGIN_MS, to: own.startedAt + own.reply.totalMs + MARGIN_MS };
  const { data: lines } = useQuery(
    api.bakeoffs.log.queryOptions(
      { contestantId: contestant?.id ?? 0, ...span, limit: MOST_LINES },
      { placeholderData: keepPreviousData },
    ),
  );
  if (lines?.length === 0) {
    return (
      <p className="text-muted">
        Nothing was logged during this step.
        {contestant?.entry?.url && ' A server that someone else runs keeps its own log.'}
      </p>
    );
  }
  return (
    <div className="-mx-4 flex h-full flex-col">
      {own && own.concurrency > 1 && (
        <p className="px-6 text-xs text-muted">Other requests were in flight, so some lines are theirs.</p>
      )}
      <LogLines key={step} lines={lines ?? []} />
    </div>
  );
}
