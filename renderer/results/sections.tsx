import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { causesChart, domainsChart, runsChart, speedChart, standingsChart } from '#shared/results/charts';
import {
  CONSISTENCY_NOTE,
  consistencyTable,
  COSTS_NOTE,
  costsTable,
  domainsTable,
  PAIRS_NOTE,
  pairsTable,
  standingsTable,
} from '#shared/results/tables';
import { api } from '../api.ts';
import { ChartSection } from '../charts/chart-frame.tsx';
import { useAddress } from '../common/addresses.ts';
import { EmptyState } from '../common/empty-state.tsx';
import { Select } from '../common/fields.tsx';
import { Loaded } from '../common/loaded.tsx';
import { Section } from '../common/page.tsx';
import { CompareLink } from '../compare/compare-link.tsx';
import type { SectionProps } from './section.ts';
import { TableView } from './table-view.tsx';

export function Standings({ bakeoff, results }: SectionProps): ReactNode {
  return <ChartSection bakeoff={bakeoff} chart={standingsChart(results)} />;
}

export function Domains({ bakeoff, results }: SectionProps): ReactNode {
  return <ChartSection bakeoff={bakeoff} chart={domainsChart(results)} />;
}

export function Runs({ bakeoff, results }: SectionProps): ReactNode {
  const { params, update } = useAddress();
  const domains = results.domains.map(({ name }) => name);
  const domain = domains.find((name) => name === params.get('domain')) ?? domains[0];
  return (
    <>
      <ChartSection bakeoff={bakeoff} chart={runsChart(results)} />
      <Section title="Consistency" hint={CONSISTENCY_NOTE}>
        <TableView bakeoffId={bakeoff.id} table={consistencyTable(results)} />
      </Section>
      {domains.length > 1 && (
        <ChartSection
          bakeoff={bakeoff}
          chart={runsChart(results, domain)}
          actions={
            <Select
              aria-label="Domain"
              value={domain}
              options={domains}
              onChange={(chosen) => update({ domain: chosen })}
            />
          }
        />
      )}
    </>
  );
}

export function Costs({ bakeoff, results }: SectionProps): ReactNode {
  const query = useQuery(api.results.costs.queryOptions({ id: bakeoff.id }));
  return (
    <Loaded query={query}>
      {(costs) =>
        costs.some(({ steps }) => steps) ? (
          <>
            <ChartSection bakeoff={bakeoff} chart={speedChart(results, costs)} />
            <Section title="Cost" hint={COSTS_NOTE}>
              <TableView bakeoffId={bakeoff.id} table={costsTable(results, costs)} />
            </Section>
          </>
        ) : (
          <EmptyState title="These trials have no times or token counts">
            Run a bakeoff here to measure them.
          </EmptyState>
        )
      }
    </Loaded>
  );
}

export function Causes({ bakeoff, results }: SectionProps): ReactNode {
  const chart = causesChart(results);
  if (!chart) return <EmptyState title="Every trial passed">Harder cases would tell the contestants apart.</EmptyState>;
  return <ChartSection bakeoff={bakeoff} chart={chart} />;
}

export function Figures({ bakeoff: { id }, results }: SectionProps): ReactNode {
  return (
    <>
      <Section
        title="Standings"
        hint="Beside unmeasured trials is the score's range, had they all failed or all passed."
      >
        <TableView bakeoffId={id} table={standingsTable(results)} />
      </Section>
      {results.pairs.length > 0 && (
        <Section title="Pairs" hint={PAIRS_NOTE}>
          <TableView
            bakeoffId={id}
            table={pairsTable(results)}
            extra={([a, b]) => <CompareLink id={id} a={a?.text} b={b?.text} />}
          />
        </Section>
      )}
      <Section title="Domains">
        <TableView bakeoffId={id} table={domainsTable(results)} />
      </Section>
    </>
  );
}
