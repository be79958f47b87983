import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { type Bakeoff, completion } from '#shared/bakeoff';
import { api } from '../api.ts';
import { EmptyState } from '../common/empty-state.tsx';
import { Loaded } from '../common/loaded.tsx';
import { PageBody, Section } from '../common/page.tsx';
import { ContestantNotices } from './contestant-notices.tsx';
import { StandingsTable } from './standings-table.tsx';

export function ResultsTab({ bakeoff }: { bakeoff: Bakeoff }): ReactNode {
  const query = useQuery(api.results.get.queryOptions({ id: bakeoff.id }));
  if (completion(bakeoff).done === 0)
    return <EmptyState title="No trial has finished yet">Standings appear here as trials finish.</EmptyState>;
  return (
    <Loaded query={query}>
      {(results) => (
        <PageBody>
          <ContestantNotices bakeoff={bakeoff} />
          <Section title="Standings" hint="Each score has its 95% interval beneath it, and opens its trials.">
            <StandingsTable bakeoff={bakeoff} standings={results} />
          </Section>
        </PageBody>
      )}
    </Loaded>
  );
}
