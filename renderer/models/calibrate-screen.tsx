import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, useSearch } from 'wouter';
import { api } from '../api.ts';
import { EmptyState } from '../common/empty-state.tsx';
import { Loaded } from '../common/loaded.tsx';
import { PageHeader } from '../common/page.tsx';
import { Tabs } from '../common/tabs.tsx';
import { ApplyStep } from './apply-step.tsx';
import { ChooseStep } from './choose-step.tsx';
import { MeasureStep } from './measure-step.tsx';

const STEPS = { choose: '1  Choose', measure: '2  Measure', apply: '3  Apply' };

export function CalibrateScreen({ step = 'choose' }: { step?: string }): ReactNode {
  const search = useSearch();
  const query = useQuery(api.calibration.status.queryOptions());
  const hrefOf = (key: string): string => `/models/calibrate/${key}${search && `?${search}`}`;
  const tabs = Object.entries(STEPS).map(([key, label]) => ({ key, label, href: hrefOf(key) }));
  return (
    <>
      <PageHeader title="Calibrate context" />
      <Tabs label="Steps" className="px-6" tabs={tabs} current={step} />
      <Loaded query={query}>
        {(job) => {
          if (step === 'choose') return <ChooseStep next={hrefOf('measure')} isBusy={job?.state === 'running'} />;
          if (!job?.progress) {
            return (
              <EmptyState title="Nothing is being measured">
                <Link href={hrefOf('choose')} className="link">
                  Choose models
                </Link>
              </EmptyState>
            );
          }
          if (step === 'apply') return <ApplyStep progress={job.progress} />;
          return <MeasureStep {...job} progress={job.progress} next={hrefOf('apply')} />;
        }}
      </Loaded>
    </>
  );
}
