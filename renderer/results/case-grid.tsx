import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { GRID_PAGE, gridChart, gridOrderSchema } from '#shared/results/case-grid';
import { api } from '../api.ts';
import { ChartSection } from '../charts/chart-frame.tsx';
import { useAddress } from '../common/addresses.ts';
import { Button } from '../common/button.tsx';
import { Select } from '../common/fields.tsx';
import { Loaded } from '../common/loaded.tsx';
import type { SectionProps } from './section.ts';

export function CaseGrid({ bakeoff, results }: SectionProps): ReactNode {
  const { params, update } = useAddress();
  // Rows that sorted themselves again with each new trial could not be read.
  const order = gridOrderSchema
    .catch(bakeoff.state === 'running' ? 'suite order' : 'most disputed')
    .parse(params.get('order'));
  const domains = results.domains.map(({ name }) => name);
  const domain = domains.find((name) => name === params.get('domain'));
  const page = Math.max(0, Math.trunc(Number(params.get('page'))) || 0);
  const query = useQuery(
    api.results.grid.queryOptions({ id: bakeoff.id, order, domain, page }, { placeholderData: keepPreviousData }),
  );
  return (
    <Loaded query={query}>
      {(grid) => (
        <ChartSection
          bakeoff={bakeoff}
          chart={gridChart(results, grid, order)}
          actions={
            <>
              <Select
                aria-label="Domain"
                none="All domains"
                value={domain}
                options={domains}
                onChange={(chosen) => update({ domain: chosen, page: undefined })}
              />
              <Select
                aria-label="Order"
                value={order}
                options={gridOrderSchema.options}
                onChange={(chosen) => update({ order: chosen, page: undefined })}
              />
              <Button
                variant="quiet"
                icon={ChevronLeft}
                aria-label="Previous cases"
                disabled={grid.offset === 0}
                onClick={() => update({ page: grid.offset / GRID_PAGE - 1 })}
              />
              <Button
                variant="quiet"
                icon={ChevronRight}
                aria-label="Next cases"
                disabled={grid.offset + GRID_PAGE >= grid.total}
                onClick={() => update({ page: grid.offset / GRID_PAGE + 1 })}
              />
            </>
          }
        />
      )}
    </Loaded>
  );
}
