import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { type Bakeoff, completion } from '#shared/bakeoff';
import { api } from '../api.ts';
import { bakeoffHref, useAddress } from '../common/addresses.ts';
import { Boundary } from '../common/boundary.tsx';
import { EmptyState } from '../common/empty-state.tsx';
import { Loaded } from '../common/loaded.tsx';
import { PageBody } from '../common/page.tsx';
import { Tabs } from '../common/tabs.tsx';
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
            <Tabs
              label="Results"
              isMinor
              className="flex-1"
              current={view.key}
              tabs={VIEWS.filter(({ when }) => when?.({ bakeoff, results }) ?? true).map(({ key, label }) => ({
                key,
                label,
                href: bakeoffHref(bakeoff.id, 'results', { view: key }),
              }))}
            />
            <ReportButton bakeoff={bakeoff} />
          </div>
          <PageBody key={view.key}>
            {view.sections.map((Content, index) => (
              <Boundary key={index}>
                <Content bakeoff={bakeoff} results={results} />
              </Boundary>
            ))}
          </PageBody>
        </>
      )}
    </Loaded>
  );
}
