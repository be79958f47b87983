import { type ComponentProps, lazy, type ReactNode, Suspense } from 'react';

const Chart = lazy(async () => ({ default: (await import('./ceiling-chart.tsx')).CeilingChart }));

export function LazyChart(props: ComponentProps<typeof Chart>): ReactNode {
  return (
    <div className="card sticky top-4 min-h-96 min-w-0 self-start p-3">
      <Suspense>
        <Chart {...props} />
      </Suspense>
    </div>
  );
}
