import { z } from 'zod';

export const reportFormatSchema = z.enum(['html', 'markdown', 'csv', 'json']);
export type ReportFormat = z.infer<typeof reportFormatSchema>;

export const REPORT_FORMATS: Record<ReportFormat, { extension: string; label: string; about: string }> = {
  html: { extension: 'html', label: 'HTML', about: 'One page with its charts, which opens offline.' },
  markdown: { extension: 'md', label: 'Markdown', about: 'The same findings and tables, for a post or a README.' },
  csv: { extension: 'csv', label: 'CSV', about: 'A row for each contestant, for a spreadsheet.' },
  json: { extension: 'json', label: 'JSON', about: 'Every figure, for scripts.' },
};
