import { formatCount, formatDuration, plural } from '../format.ts';
import { formatScore } from '../standings-text.ts';
import type { Block, Cell, Chart, Report, Table } from './blocks.ts';
import type { ComparedCase, ComparedSide, Comparison, Gap } from './comparison.ts';
import type { CostMeasure } from './results.ts';
import { cells, concurrencyNote, differenceInterval, NOTHING, signedPoints } from './tables.ts';

const MOST_CASES_LISTED = 20;
const DOMAINS_NOTE = "Points are A minus B. Each domain's result is corrected for the number of domains.";

function gapsOf({ overall, domains }: Comparison): { gap: Gap; title: string; domain?: string }[] {
  return [
    { gap: overall, title: 'All domains' },
    ...domains.map((gap) => ({ gap, title: gap.name, domain: gap.name })),
  ];
}

function resultOf({ separated, difference }: Gap): string {
  if (difference === null) return 'No shared case';
  if (!separated) return 'Within noise';
  return difference > 0 ? 'A ahead' : 'B ahead';
}

function scoreCells({ a, b }: Comparison, gap: Gap, domain: string | undefined): Cell[] {
  const cell = ({ bakeoff, name }: ComparedSide, score: number | null): Cell => ({
    text: formatScore(score),
    bakeoff,
    filter: { contestant: [name], domain },
  });
  return [cell(a, gap.scoreA), cell(b, gap.scoreB)];
}

export function gapsChart(comparison: Comparison): Chart {
  const { a, b } = comparison;
  const rows = gapsOf(comparison).map(({ gap, title, domain }) => {
    const { difference: value, low, high } = gap;
    const filter = { contestant: a.bakeoff === b.bakeoff ? [a.name, b.name] : [a.name], domain };
    const text = `${title}: ${signedPoints(value)} points, 95% interval ${differenceInterval(gap)}`;
    return {
      text: title,
      filter,
      colour: gap.separated && value !== null ? (value > 0 ? a : b).colour : '#8a8d96',
      mark: value === null || low === null || high === null ? null : { value, low, high, text, filter },
      figures: [{ text: signedPoints(value) }, ...scoreCells(comparison, gap, domain), { text: resultOf(gap) }],
    };
  });
  return {
    kind: 'chart',
    title: 'Paired difference',
    caption: `Points by which A (${a.label}) leads B (${b.label}), with 95% intervals.`,
    plot: { type: 'intervals', scale: 'difference', header: ['Points', 'A', 'B', 'Result'], rows },
  };
}

function gapsTable(comparison: Comparison): Table {
  const rows = gapsOf(comparison).map(({ gap, title, domain }) => [
    ...cells(title, resultOf(gap)),
    ...scoreCells(comparison, gap, domain),
    ...cells(signedPoints(gap.difference), differenceInterval(gap), ...[gap.won, gap.lost, gap.tied].map(formatCount)),
  ]);
  const header = ['Domain', 'Result', 'A', 'B', 'Points', '95% interval', 'A won', 'B won', 'Tied'];
  return { kind: 'table', header, labels: 2, rows };
}

/** A sentence where there is no difference to list. */
export function settingsBlock({ settings }: Comparison): Table | string {
  if (!settings) return 'At least one configuration is unknown, as with imported results.';
  if (settings.length === 0) return 'The two configurations are the same.';
  const rows = settings.map(({ setting, a, b }) => cells(setting, showSetting(a), showSetting(b)));
  return { kind: 'table', header: ['Setting', 'A', 'B'], labels: 3, rows };
}

function showSetting(value: unknown): string {
  if (value === null) return NOTHING;
  return typeof value === 'string' ? value : JSON.stringify(value);
}

const COSTS: [label: string, CostMeasure, 'mean' | 'median' | 'p95', (value: number) => string][] = [
  ['Steps, mean', 'steps', 'mean', (steps) => steps.toFixed(2)],
  ['Tokens in, mean', 'promptTokens', 'mean', formatCount],
  ['Tokens out, mean', 'outputTokens', 'mean', formatCount],
  ['First token, median', 'firstTokenMs', 'median', formatDuration],
  ['Trial time, median', 'trialMs', 'median', formatDuration],
  ['Trial time, 95th percentile', 'trialMs', 'p95', formatDuration],
  ['Tokens a second, median', 'tokensPerSecond', 'median', formatCount],
];

export function costChangeTable({ a, b }: Comparison): Table {
  const rows = COSTS.flatMap(([label, measure, part, format]) => {
    const [ofA, ofB] = [a.costs[measure]?.[part], b.costs[measure]?.[part]];
    if (ofA === undefined || ofB === undefined) return [];
    return [cells(label, format(ofA), format(ofB), ofB > 0 ? `${signedPoints(ofA / ofB - 1)}%` : NOTHING)];
  });
  return { kind: 'table', header: ['On the shared cases', 'A', 'B', 'A against B'], labels: 1, rows };
}

export function formatTally({ passed, measured }: ComparedCase['a']): string {
  return `${passed}/${measured}`;
}

function caseBlocks(cases: ComparedCase[]): Block[] {
  if (cases.length === 0) return [{ kind: 'paragraph', text: 'None.' }];
  const rows = cases
    .slice(0, MOST_CASES_LISTED)
    .map((each) => cells(each.domain, each.case, formatTally(each.a), formatTally(each.b)));
  const table: Table = { kind: 'table', header: ['Domain', 'Case', 'A passed', 'B passed'], labels: 2, rows };
  const more = cases.length - rows.length;
  return more > 0
    ? [table, { kind: 'paragraph', text: `And ${plural(more, 'more case')}, which --format json lists.` }]
    : [table];
}

export function comparisonReport(comparison: Comparison): Report {
  const { a, b, verdict, notes, won, lost } = comparison;
  const settings = settingsBlock(comparison);
  const costs = costChangeTable(comparison);
  const sections: Report['sections'] = [
    {
      title: 'Verdict',
      blocks: [{ kind: 'lead', text: verdict }, ...notes.map((text): Block => ({ kind: 'note', text }))],
    },
    {
      title: 'Configuration',
      blocks: [typeof settings === 'string' ? { kind: 'paragraph', text: settings } : settings],
    },
    { title: 'Paired difference', blocks: [gapsTable(comparison), { kind: 'paragraph', text: DOMAINS_NOTE }] },
    { title: 'Cases that A won', blocks: caseBlocks(won) },
    { title: 'Cases that A lost', blocks: caseBlocks(lost) },
  ];
  if (costs.rows.length > 0)
    sections.push({ title: 'Cost', blocks: [costs, { kind: 'paragraph', text: concurrencyNote([a.costs, b.costs]) }] });
  return { title: `A: ${a.name} (${a.bakeoff})`, subtitle: `B: ${b.name} (${b.bakeoff})`, sections };
}
