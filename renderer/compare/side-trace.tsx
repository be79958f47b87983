import { skipToken, useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import type { Outcome } from '#shared/causes';
import type { ComparedSide } from '#shared/results/comparison';
import { api } from '../api.ts';
import { bakeoffHref } from '../common/addresses.ts';
import { Loaded } from '../common/loaded.tsx';
import { OutcomeMark } from '../common/outcome.tsx';
import { Conversation } from '../trace/conversation.tsx';

interface Props {
  label: string;
  side: ComparedSide;
  suite: string;
  name: string;
  /** The outcome to show until a run is picked, so that the two sides open on their difference. */
  first: Outcome;
}

export function SideTrace({ label, side, suite, name, first }: Props): ReactNode {
  const filter = { contestant: [side.name], suite, case: name };
  const { data: trials = [] } = useQuery(
    api.trials.page.queryOptions({ bakeoff: side.bakeoff, filter, offset: 0, limit: 1000 }),
  );
  const [picked, pick] = useState<number>();
  const id = picked ?? trials.find(({ outcome }) => outcome === first)?.id;
  const query = useQuery(api.trials.get.queryOptions(id === undefined ? skipToken : { id }));
  return (
    <article aria-label={`Trace of ${label}`} className="min-w-0 space-y-2 overflow-auto p-3">
      <header className="flex gap-2">
        <h3 className="flex-1 truncate font-semibold" title={side.label}>
          {label}: {side.label}
        </h3>
        <Link className="link" href={bakeoffHref(side.bakeoff, 'trials', { ...filter, trial: id })}>
          Open
        </Link>
      </header>
      <div className="flex flex-wrap gap-1">
        {trials.map((trial) => (
          <button
            key={trial.id}
            type="button"
            aria-pressed={trial.id === id}
            className={clsx('rounded-md px-2 py-0.5', trial.id === id ? 'bg-hover' : 'hover:bg-panel')}
            onClick={() => pick(trial.id)}
          >
            <OutcomeMark outcome={trial.outcome}>Run {trial.run}</OutcomeMark>
          </button>
        ))}
      </div>
      <Loaded query={query}>
        {({ summary, trace, verdict }) => (
          <>
            {summary && <p className="verbatim text-fail">{summary}</p>}
            {trace ? (
              <Conversation trace={trace} wrongStep={verdict?.step ?? null} />
            ) : (
              <p className="text-muted">This result came without a trace.</p>
            )}
          </>
        )}
      </Loaded>
    </article>
  );
}
