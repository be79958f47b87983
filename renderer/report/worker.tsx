import './dom.ts';
// oxlint-disable-next-line no-restricted-imports -- This entry point runs in a thread of the engine, never in the page.
import { parentPort, workerData } from 'node:worker_threads';
import { createRoot } from 'react-dom/client';
import { renderToStaticMarkup } from 'react-dom/server';
import type { Chart, Report } from '#shared/results/blocks';
import { PlotView } from '../charts/plot-view.tsx';
import { CHART_WIDTH, ReportPage } from './report-page.tsx';

const report = workerData as Report;
const charts = report.sections.flatMap(({ blocks }) => blocks.filter((block) => block.kind === 'chart'));

function rethrow(error: unknown): never {
  throw error;
}

// recharts lays a chart out in effects, which rendering to a string would skip.
const boxes = new Map(
  charts.map((chart) => {
    const box = document.createElement('div');
    createRoot(box, { onUncaughtError: rethrow }).render(<PlotView plot={chart.plot} width={CHART_WIDTH} />);
    return [chart, box];
  }),
);

function svgOf(chart: Chart): SVGSVGElement {
  const svg = boxes.get(chart)?.querySelector('svg');
  if (!svg) throw new Error(`The chart "${chart.title}" was not drawn.`);
  return svg;
}

// The thread has nothing left to do exactly when every chart has settled.
process.once('beforeExit', () => {
  const page = renderToStaticMarkup(<ReportPage report={report} svgOf={svgOf} />);
  parentPort?.postMessage(`<!doctype html>\n${page}`, []);
});
