import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import {
  CLEAN_VIEW_NOTE,
  cleanViewSentence,
  cleanViewTable,
  ownersChart,
  type Triage,
} from '#shared/results/clean-view';
import { api } from '../api.ts';
import { ChartSection } from '../charts/chart-frame.tsx';
import { bakeoffHref, trialsHref } from '../common/addresses.ts';
import { Section } from '../common/page.tsx';
import type { SectionProps } from '../results/section.ts';
import { TableView } from '../results/table-view.tsx';

const MOST_NAMED = 30;

function useTriage({ bakeoff, results: { weighting } }: SectionProps): Triage | undefined {
  return useQuery(api.triage.summary.queryOptions({ bakeoff: bakeoff.id, weighting })).data;
}

export function CleanView(props: SectionProps): ReactNode {
  const { bakeoff, results } = props;
  const clean = useTriage(props)?.clean;
  if (!clean) return null;
  return (
    <Section title="Clean view" hint={CLEAN_VIEW_NOTE}>
      <p>{cleanViewSentence(results, clean)}</p>
      <TableView bakeoffId={bakeoff.id} table={cleanViewTable(results, clean.standings)} />
      <p className="flex flex-wrap gap-x-3 text-xs text-muted">
        Left out:
        {clean.leftOut.slice(0, MOST_NAMED).map((each) => (
          <Link key={`${each.suite}/${each.case}`} href={trialsHref(bakeoff.id, each)} className="link">
            {each.case}
          </Link>
        ))}
        {clean.leftOut.length > MOST_NAMED && <span>and {clean.leftOut.length - MOST_NAMED} more</span>}
      </p>
    </Section>
  );
}

export function Owners(props: SectionProps): ReactNode {
  const { bakeoff, results } = props;
  const triage = useTriage(props);
  const chart = triage && ownersChart(results, triage);
  const toQueue = (
    <Link href={bakeoffHref(bakeoff.id, 'triage')} className="link">
      Triage them
    </Link>
  );
  return chart && <ChartSection bakeoff={bakeoff} chart={chart} actions={toQueue} />;
}
