import type { ComponentProps, ReactNode } from 'react';
import { preloaded } from '../common/preloaded.tsx';

const Chart = preloaded(async () => (await import('./ceiling-chart.tsx')).CeilingChart);

export function LazyChart(props: ComponentProps<typeof Chart>): ReactNode {
  return (
    <div className="card sticky top-4 min-h-96 min-w-0 self-start p-3">
      <Chart {...props} />
    </div>
  );
}
