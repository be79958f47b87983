import { useQuery } from '@tanstack/react-query';
import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { type Bakeoff, completion } from '#shared/bakeoff';
import { api } from '../api.ts';
import { bakeoffHref, useAddress } from '../common/addresses.ts';
import { EmptyState } from '../common/empty-state.tsx';
import { Loaded } from '../common/loaded.tsx';
import { PageBody } from '../common/page.tsx';
import { ContestantNotices } from './contestant-notices.tsx';
import { ReportButton } from './report-button.tsx';
import { VIEWS } from './views.ts';

export function ResultsTab({ bakeoff }: { bakeoff: Bakeoff }): ReactNode {
  const { params } = useAddress();
  const query = useQuery(api.results.get.queryOptions({ id: bakeoff.id }));
  const view = VIEWS.find(({ key }) => key === params.get('view')) ?? VIEWS[0];
  if (completion(bakeoff).done === 0) {
    return (
      <PageBody>
        <ContestantNotices bakeoff={bakeoff} />
        <EmptyState title="No trial has finished yet">Standings appear here as trials finish.</EmptyState>
      </PageBody>
    );
  }
  return (
    <Loaded query={query}>
      {(results) => (
        <>
          <div className="flex items-center gap-2 px-6 pt-2.5 pb-1">
            <nav aria-label="Results" className="flex flex-1 flex-wrap gap-1">
              {VIEWS.filter(({ when }) => when?.({ bakeoff, results }) ?? true).map(({ key, label }) => (
                <Link
                  key={key}
                  href={bakeoffHref(bakeoff.id, 'results', { view: key })}
                  aria-current={key === view.key ? 'page' : undefined}
                  className={clsx(
                    'rounded-md px-2.5 py-1 font-medium',
                    key === view.key ? 'bg-hover' : 'text-muted hover:text-ink',
                  )}
                >
                  {label}
                </Link>
              ))}
            </nav>
            <ReportButton bakeoff={bakeoff} />
          </div>
          <PageBody key={view.key}>
            {view.sections.map((Content, index) => (
              <Content key={index} bakeoff={bakeoff} results={results} />
            ))}
          </PageBody>
        </>
      )}
    </Loaded>
  );
}
