import { skipToken, useQuery } from '@tanstack/react-query';
import { ArrowLeftRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Bakeoff } from '#shared/bakeoff';
import { formatDate } from '#shared/format';
import type { Comparison } from '#shared/results/comparison';
import { costChangeTable, gapsChart, settingsBlock } from '#shared/results/comparison-report';
import { concurrencyNote } from '#shared/results/tables';
import { api } from '../api.ts';
import { ChartSection } from '../charts/chart-frame.tsx';
import { bakeoffHref, useAddress } from '../common/addresses.ts';
import { Button } from '../common/button.tsx';
import { EmptyState } from '../common/empty-state.tsx';
import { Headline, Remarks } from '../common/headline.tsx';
import { Loaded } from '../common/loaded.tsx';
import { PageBody, PageHeader, Section } from '../common/page.tsx';
import { TableView } from '../results/table-view.tsx';
import { CaseDuels } from './case-duels.tsx';

export function CompareScreen(): ReactNode {
  const { params, update } = useAddress();
  const [a, b] = [params.get('a') ?? '', params.get('b') ?? ''];
  const { data: bakeoffs = [] } = useQuery(api.bakeoffs.list.queryOptions());
  const query = useQuery(api.results.compare.queryOptions(a && b ? { a, b } : skipToken));
  return (
    <>
      <PageHeader title="Compare">
        <SidePicker
          label="A"
          value={a}
          bakeoffs={bakeoffs}
          onChange={(chosen) => update({ a: chosen, case: undefined })}
        />
        <Button
          variant="quiet"
          icon={ArrowLeftRight}
          aria-label="Swap the sides"
          onClick={() => update({ a: b, b: a })}
        />
        <SidePicker
          label="B"
          value={b}
          bakeoffs={bakeoffs}
          onChange={(chosen) => update({ b: chosen, case: undefined })}
        />
      </PageHeader>
      {a && b ? (
        <Loaded query={query}>{(comparison) => <ComparisonView comparison={comparison} bakeoffs={bakeoffs} />}</Loaded>
      ) : (
        <EmptyState title="Choose two contestants">
          They may come from one bakeoff or from two, such as yesterday’s build and today’s.
        </EmptyState>
      )}
    </>
  );
}

interface PickerProps {
  label: string;
  value: string;
  bakeoffs: Bakeoff[];
  onChange: (side: string) => void;
}

function SidePicker({ label, value, bakeoffs, onChange }: PickerProps): ReactNode {
  return (
    <label className="flex items-center gap-2 font-medium">
      {label}
      <select
        aria-label={`Contestant ${label}`}
        className="control w-64 font-normal"
        value={value}
        onChange={({ target }) => onChange(target.value)}
      >
        <option value="">Choose a contestant</option>
        {bakeoffs.map(({ id, name, createdAt, contestants }) => (
          <optgroup key={id} label={`${name}, ${formatDate(createdAt)} (${id})`}>
            {contestants.map((contestant) => (
              <option key={contestant.id} value={`${id}:${contestant.name}`}>
                {contestant.name}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
    </label>
  );
}

function BakeoffLink({ id, among }: { id: string; among: Bakeoff[] }): ReactNode {
  const bakeoff = among.find((each) => each.id === id);
  return (
    <Link className="link" href={bakeoffHref(id)}>
      {bakeoff ? `${bakeoff.name}, ${formatDate(bakeoff.createdAt)}` : id}
    </Link>
  );
}

function ComparisonView({ comparison, bakeoffs }: { comparison: Comparison; bakeoffs: Bakeoff[] }): ReactNode {
  const { a, b, verdict, notes, overall } = comparison;
  const suites = bakeoffs.find(({ id }) => id === a.bakeoff)?.suites ?? [];
  const contestants = [a, b].flatMap(
    (side) => bakeoffs.find(({ id }) => id === side.bakeoff)?.contestants.find(({ name }) => name === side.name) ?? [],
  );
  const settings = settingsBlock(comparison);
  const costs = costChangeTable(comparison);
  return (
    <PageBody>
      <section aria-label="Verdict" className="space-y-2">
        <p className="caption">
          From <BakeoffLink id={a.bakeoff} among={bakeoffs} />
          {b.bakeoff !== a.bakeoff && (
            <>
              {' '}
              and <BakeoffLink id={b.bakeoff} among={bakeoffs} />
            </>
          )}
        </p>
        <Headline text={verdict} />
        <Remarks items={notes} />
      </section>
      {overall.sharedCases > 0 && (
        <ChartSection
          bakeoff={{ id: a.bakeoff, name: 'Comparison', contestants, suites }}
          chart={gapsChart(comparison)}
        />
      )}
      <div className="grid items-start gap-7 xl:grid-cols-2">
        <Section title="What differs" hint="Settings as the servers reported them.">
          {typeof settings === 'string' ? (
            <p className="card px-3 py-2">{settings}</p>
          ) : (
            <TableView bakeoffId={a.bakeoff} table={settings} />
          )}
        </Section>
        {costs.rows.length > 0 && (
          <Section title="Cost" hint={concurrencyNote([a.costs, b.costs])}>
            <TableView bakeoffId={a.bakeoff} table={costs} />
          </Section>
        )}
      </div>
      <CaseDuels comparison={comparison} />
    </PageBody>
  );
}
