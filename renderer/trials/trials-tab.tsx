import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Bakeoff } from '#shared/bakeoff';
import { plural } from '#shared/format';
import { api } from '../api.ts';
import { bakeoffHref, filterOf, useAddress } from '../common/addresses.ts';
import { EmptyState } from '../common/empty-state.tsx';
import { TrialPanel } from '../trace/trial-panel.tsx';
import { TrialFilters } from './trial-filters.tsx';
import { TrialList } from './trial-list.tsx';

export function TrialsTab({ bakeoff }: { bakeoff: Bakeoff }): ReactNode {
  const { params, update } = useAddress();
  const filter = filterOf(params);
  const selected = Number(params.get('trial')) || null;
  const { data: count } = useQuery(
    api.trials.count.queryOptions({ bakeoff: bakeoff.id, filter }, { placeholderData: keepPreviousData }),
  );
  return (
    <>
      <div className="flex flex-wrap items-center gap-2 border-b px-6 py-2.5">
        <TrialFilters
          bakeoff={bakeoff}
          filter={filter}
          onChange={(changes) => update({ ...changes, trial: undefined })}
        />
        <output className="ml-auto text-muted">{count !== undefined && plural(count, 'trial')}</output>
      </div>
      <div className="flex min-h-0 flex-1">
        {count === 0 ? (
          <EmptyState title="No trial matches">
            <Link href={bakeoffHref(bakeoff.id, 'trials')} className="link">
              Clear the filters
            </Link>
          </EmptyState>
        ) : (
          <TrialList
            key={JSON.stringify(filter)}
            bakeoff={bakeoff}
            filter={filter}
            count={count ?? 0}
            selected={selected}
          />
        )}
        {selected && <TrialPanel bakeoff={bakeoff} id={selected} onClose={() => update({ trial: undefined })} />}
      </div>
    </>
  );
}
