import { useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import type { ComponentType, ReactNode } from 'react';
import { type Bakeoff, takesAdditions } from '#shared/bakeoff';
import { api } from '../api.ts';
import { bakeoffHref } from '../common/addresses.ts';
import { Boundary } from '../common/boundary.tsx';
import { LinkButton } from '../common/button.tsx';
import { Loaded } from '../common/loaded.tsx';
import { PageHeader } from '../common/page.tsx';
import { preloaded } from '../common/preloaded.tsx';
import { Tabs } from '../common/tabs.tsx';
import { TrustNotice } from '../exchange/trust-notice.tsx';
import { LogsTab } from '../logs/logs-tab.tsx';
import { QualificationTab } from '../qualify/qualification-tab.tsx';
import { SetupTab } from '../setup/setup-tab.tsx';
import { TriageTab } from '../triage/triage-tab.tsx';
import { TrialsTab } from '../trials/trials-tab.tsx';
import { ManageButtons } from './manage-buttons.tsx';
import { RunStatus } from './run-status.tsx';
import { StateBadges } from './state-badges.tsx';

const ResultsTab = preloaded(async () => (await import('../results/results-tab.tsx')).ResultsTab);

/** Candidates that stop at different stages have no standings, so a qualification shows its own results. */
function Results({ bakeoff }: { bakeoff: Bakeoff }): ReactNode {
  return bakeoff.settings.qualification ? <QualificationTab bakeoff={bakeoff} /> : <ResultsTab bakeoff={bakeoff} />;
}

const TABS: { key: string; label: string; Content: ComponentType<{ bakeoff: Bakeoff }> }[] = [
  { key: 'results', label: 'Results', Content: Results },
  { key: 'trials', label: 'Trials', Content: TrialsTab },
  { key: 'triage', label: 'Triage', Content: TriageTab },
  { key: 'setup', label: 'Setup', Content: SetupTab },
  { key: 'logs', label: 'Logs', Content: LogsTab },
];

export function BakeoffScreen({ id, tab = 'results' }: { id: string; tab?: string }): ReactNode {
  const query = useQuery(api.bakeoffs.get.queryOptions({ id }));
  const Content = TABS.find(({ key }) => key === tab)?.Content ?? Results;
  return (
    <Loaded query={query}>
      {(bakeoff) => (
        <>
          <PageHeader title={bakeoff.name} beside={<StateBadges bakeoff={bakeoff} />}>
            <ManageButtons bakeoff={bakeoff} />
            {takesAdditions(bakeoff) && (
              <LinkButton href={`/new?into=${bakeoff.id}`} icon={Plus}>
                Add contestants, suites or runs
              </LinkButton>
            )}
          </PageHeader>
          <TrustNotice bakeoff={bakeoff} />
          <RunStatus bakeoff={bakeoff} />
          <Tabs
            label="Bakeoff"
            className="px-6"
            current={tab}
            tabs={TABS.map(({ key, label }) => ({ key, label, href: bakeoffHref(bakeoff.id, key) }))}
          />
          <Boundary>
            <Content bakeoff={bakeoff} />
          </Boundary>
        </>
      )}
    </Loaded>
  );
}
