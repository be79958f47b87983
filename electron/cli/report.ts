import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import type { Command } from 'commander';
import { InputError, messageOf } from '#engine/errors';
import { renderReport } from '#engine/exchange/report/render-report';
import { describeReport, readReportInput } from '#engine/exchange/report/sections';
import { readBakeoff } from '#engine/store/bakeoffs';
import type { Store } from '#engine/store/store';
import type { Bakeoff } from '#shared/bakeoff';
import { REPORT_FORMATS, type ReportFormat, reportFormatSchema } from '#shared/results/report-formats';
import { formatReport } from './blocks.ts';
import { inert, print, printNote } from './output.ts';
import { withStore } from './with-store.ts';

export function report(
  id: string,
  options: { format: ReportFormat | 'text'; out?: string },
  command: Command,
): Promise<void> {
  const { out } = options;
  const implied = out && command.getOptionValueSource('format') === 'default' ? formatOfFile(out) : undefined;
  const format = implied ?? options.format;
  return withStore(async (store) => {
    const bakeoff = readBakeoff(store, id);
    const text =
      format === 'text'
        ? formatReport(describeReport(readReportInput(store, bakeoff)))
        : await renderReport(store, bakeoff, format);
    if (out === undefined) print(text);
    else save(out, text);
  });
}

/** The findings and the standings alone, for the end of a run. */
export function textReport(store: Store, bakeoff: Bakeoff): string {
  return formatReport(describeReport(readReportInput(store, bakeoff), ['Findings', 'Standings']));
}

function formatOfFile(path: string): ReportFormat | undefined {
  return reportFormatSchema.options.find(
    (format) => `.${REPORT_FORMATS[format].extension}` === extname(path).toLowerCase(),
  );
}

function save(path: string, text: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `${inert(text)}\n`);
  } catch (error) {
    throw new InputError(`${path} cannot be written: ${messageOf(error)}`);
  }
  printNote(`Wrote ${path}.`);
}
