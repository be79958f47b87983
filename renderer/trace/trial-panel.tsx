import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Bakeoff } from '#shared/bakeoff';
import { api } from '../api.ts';
import { useAddress } from '../common/addresses.ts';
import { Button } from '../common/button.tsx';
import { ContestantName } from '../common/contestant-name.tsx';
import { Loaded } from '../common/loaded.tsx';
import { Tabs } from '../common/tabs.tsx';
import { useKeys } from '../common/use-keys.ts';
import { Conversation } from './conversation.tsx';
import { RawExchange } from './raw-exchange.tsx';
import { VerdictView } from './verdict-view.tsx';

const VIEWS = { messages: 'Messages', raw: 'Raw' };

export function TrialPanel({ bakeoff, id, onClose }: { bakeoff: Bakeoff; id: number; onClose: () => void }): ReactNode {
  const { params, hrefWith } = useAddress();
  const view = params.get('view') ?? 'messages';
  const query = useQuery(api.trials.get.queryOptions({ id }, { placeholderData: keepPreviousData }));
  useKeys({ Escape: onClose });
  return (
    <Loaded query={query}>
      {(trial) => (
        <article key={trial.id} aria-label="Trial" className="min-w-0 flex-1 space-y-4 overflow-auto px-5 py-3">
          <header className="flex items-center gap-3">
            <h2 className="truncate text-base font-semibold">{trial.case}</h2>
            <ContestantName name={trial.contestant} among={bakeoff.contestants} />
            <span className="flex-1 truncate text-muted">
              {trial.suite} · run {trial.run} · trial {trial.id}
            </span>
            <Button variant="quiet" icon={X} aria-label="Close" onClick={onClose} />
          </header>
          <VerdictView trial={trial} />
          {trial.trace && trial.trace.steps.length > 0 && (
            <>
              <Tabs
                label="Trace"
                replace
                current={view}
                tabs={Object.entries(VIEWS).map(([key, label]) => ({ key, label, href: hrefWith({ view: key }) }))}
              />
              {view === 'raw' ? (
                <RawExchange trace={trial.trace} />
              ) : (
                <Conversation trace={trial.trace} wrongStep={trial.verdict?.step ?? null} />
              )}
            </>
          )}
        </article>
      )}
    </Loaded>
  );
}
