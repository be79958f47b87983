import type { ReactNode } from 'react';
import type { Plot } from '#shared/results/blocks';
import { GridPlot } from './grid-plot.tsx';
import { HeatPlot } from './heat-plot.tsx';
import { IntervalsPlot } from './intervals-plot.tsx';
import { RunsPlot } from './runs-plot.tsx';
import { SpeedPlot } from './speed-plot.tsx';
import { StacksPlot } from './stacks-plot.tsx';

export function PlotView({ plot, width }: { plot: Plot; width: number }): ReactNode {
  if (plot.type === 'intervals') return <IntervalsPlot plot={plot} width={width} />;
  if (plot.type === 'runs') return <RunsPlot plot={plot} width={width} />;
  if (plot.type === 'heat') return <HeatPlot plot={plot} width={width} />;
  if (plot.type === 'grid') return <GridPlot plot={plot} width={width} />;
  if (plot.type === 'speed') return <SpeedPlot plot={plot} width={width} />;
  return <StacksPlot plot={plot} width={width} />;
}
