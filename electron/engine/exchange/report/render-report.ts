import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Bakeoff } from '#shared/bakeoff';
import type { ReportFormat } from '#shared/results/report-formats';
import { shippedPath } from '../../paths.ts';
import type { Store } from '../../store/store.ts';
import { csvReport, jsonReport } from './data.ts';
import { markdownReport } from './markdown.ts';
import { describeReport, readReportInput, type ReportInput } from './sections.ts';

const RENDERERS: Record<ReportFormat, (input: ReportInput) => string | Promise<string>> = {
  json: jsonReport,
  csv: csvReport,
  markdown: (input) => markdownReport(describeReport(input)),
  html: htmlReport,
};

export async function renderReport(store: Store, bakeoff: Bakeoff, format: ReportFormat): Promise<string> {
  return RENDERERS[format](readReportInput(store, bakeoff));
}

/** The window's own chart components draw the page. They need a DOM, whose globals a thread keeps out of the engine. */
async function htmlReport(input: ReportInput): Promise<string> {
  const worker = new Worker(shippedPath('dist', 'report-page.cjs'), {
    workerData: describeReport(input),
    execArgv: [],
  });
  const messages: unknown[] = await once(worker, 'message');
  return String(messages[0]);
}
