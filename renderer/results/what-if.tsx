import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { weightingSchema } from '#shared/bakeoff-file';
import { sumBy } from '#shared/collections';
import { formatPercent } from '#shared/format';
import { tryParseJson } from '#shared/json';
import { standingsChart } from '#shared/results/charts';
import { describeWeighting } from '#shared/results/method';
import type { Weighting } from '#shared/statistics/standings';
import { api } from '../api.ts';
import { ChartSection } from '../charts/chart-frame.tsx';
import { useAddress } from '../common/addresses.ts';
import { Button } from '../common/button.tsx';
import { Loaded } from '../common/loaded.tsx';
import { Notice } from '../common/notice.tsx';
import { Section } from '../common/page.tsx';
import type { SectionProps } from './section.ts';

const HEAVIEST = 5;

export function WhatIf({ bakeoff, results: { domains, weighting: official } }: SectionProps): ReactNode {
  const { params, update } = useAddress();
  const weighting = weightingSchema.catch(official).parse(tryParseJson(params.get('weights') ?? ''));
  const choose = (chosen: Weighting): void => update({ weights: JSON.stringify(chosen) });
  const query = useQuery(
    api.results.get.queryOptions({ id: bakeoff.id, weighting }, { placeholderData: keepPreviousData }),
  );

  const mostCases = Math.max(...domains.map(({ cases }) => cases));
  const given = new Map(typeof weighting === 'object' ? Object.entries(weighting) : []);
  const weights = domains.map(({ name, cases }): [string, number] => [
    name,
    weighting === 'pooled' ? (HEAVIEST * cases) / mostCases : (given.get(name) ?? 1),
  ]);
  const total = sumBy(weights, ([, weight]) => weight);

  return (
    <>
      <Notice tone="warning">
        This is a what-if. Weights chosen after seeing the scores can be made to favour anyone, so the result and the
        reports keep the bakeoff’s own: {describeWeighting(official)}.
      </Notice>
      <Section
        title="Weights"
        actions={
          <>
            <Button onClick={() => choose('equal')}>Equal domains</Button>
            <Button onClick={() => choose('pooled')}>Pooled trials</Button>
          </>
        }
      >
        <div className="grid grid-cols-[repeat(auto-fill,minmax(11rem,1fr))] gap-x-6 gap-y-2">
          {weights.map(([name, weight]) => (
            <label key={name} className="grid grid-cols-[1fr_auto] gap-x-2">
              <span className="truncate">{name}</span>
              <span className="text-right text-muted">{formatPercent(weight / total || 0, 0)}</span>
              <input
                type="range"
                className="col-span-2"
                max={Math.max(HEAVIEST, weight)}
                step={0.25}
                value={weight}
                onChange={({ target }) => choose(Object.fromEntries([...weights, [name, target.valueAsNumber]]))}
              />
            </label>
          ))}
        </div>
      </Section>
      <Loaded query={query}>
        {(results) => (
          <>
            <ChartSection bakeoff={bakeoff} chart={standingsChart(results, 'What-if standings')} />
            <p className="verbatim max-w-5xl font-medium">With these weights: {results.findings[0]?.sentence}</p>
          </>
        )}
      </Loaded>
    </>
  );
}
