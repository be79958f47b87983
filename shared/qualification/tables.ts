import { describeConfiguration } from '../describe.ts';
import { formatCount, formatDuration, formatMebibytes, formatPercent } from '../format.ts';
import { contestantColour } from '../palette.ts';
import type { Cell, Span, Table } from '../results/blocks.ts';
import { cells, NOTHING } from '../results/tables.ts';
import type { TrialFilter } from '../trial.ts';
import type { Candidate, Scorecard } from './candidate.ts';
import { type Metric, type Stage, stages, tierLabels } from './rules.ts';
import { describeMargin, describeMeasure, describeThreshold, METRICS, metrics } from './wording.ts';

const CAUSES: Partial<Record<Metric, TrialFilter['cause']>> = { cap_hits: 'output-cap', timeouts: 'time-limit' };

export function formatSpan({ low, high }: Span): string {
  return `${formatPercent(low, 0)} to ${formatPercent(high, 0)}`;
}

/** Each measure against each threshold that applies to it. */
export function thresholdTable(name: string, { suite, measures, bars, isComplete }: Scorecard): Table {
  const shown = metrics.filter((metric) => bars.some(({ checks }) => checks.some((each) => each.metric === metric)));
  const rows = shown.map((metric): Cell[] => {
    const { share } = measures[metric];
    const filter = metric === 'turn_seconds' ? undefined : { contestant: [name], suite, cause: CAUSES[metric] };
    const verdicts = bars.map(({ checks }) => {
      const check = checks.find((each) => each.metric === metric);
      const mark = check && { met: '✓', missed: '✗', open: '…' }[check.state];
      const hedge = !isComplete && check?.state === 'missed' && metric !== 'turn_seconds' ? ' at best' : '';
      return { text: check ? `${mark} ${describeMargin(check)}${hedge}; needs ${describeThreshold(check)}` : '' };
    });
    return [
      { text: METRICS[metric].label },
      { text: describeMeasure(metric, measures[metric]), filter },
      { text: share && share.of > 0 ? formatSpan(share) : '' },
      ...verdicts,
    ];
  });
  const columns = bars.map((bar) => (bar.name === 'admission' ? 'Admission' : tierLabels[bar.name]));
  const header = ['Measure', 'Result', '95% interval', ...columns];
  return { kind: 'table', header, labels: header.length, rows };
}

const COMPARED: Metric[] = ['scenarios', 'required_tool', 'abstention', 'coverage'];
export const SIDE_BY_SIDE_NOTE =
  'Those that ran every trial of the full qualification. This is no ranking: each scorecard gives the intervals, which are wide.';

/** Null unless there are two to set side by side. */
export function sideBySideTable(candidates: readonly Candidate[]): Table | null {
  const rows = candidates.flatMap(({ name, tier, full, peakMemoryMiB }) => {
    if (!full?.isComplete) return [];
    const filter = { contestant: [name], suite: full.suite };
    return [
      [
        { text: name, colour: contestantColour(candidates, name), filter },
        { text: tier ? tierLabels[tier] : 'None' },
        ...COMPARED.map((metric) => ({ text: describeMeasure(metric, full.measures[metric]), filter })),
        ...cells(
          full.turnMs ? formatDuration(full.turnMs.median) : NOTHING,
          peakMemoryMiB === null ? NOTHING : formatMebibytes(peakMemoryMiB),
        ),
      ],
    ];
  });
  const header = [
    'Candidate',
    'Tier',
    ...COMPARED.map((metric) => METRICS[metric].label),
    'Median turn',
    'Peak memory',
  ];
  return rows.length > 1 ? { kind: 'table', header, labels: 2, rows } : null;
}

export function costFacts({ peakMemoryMiB }: Candidate, { turnMs, retries }: Scorecard): [string, string][] {
  const span = turnMs?.span;
  const doubt = span
    ? `95% interval ${formatDuration(span.low)} to ${formatDuration(span.high)}`
    : 'too few trials for an interval';
  return [
    ['Median turn', turnMs ? `${formatDuration(turnMs.median)} (${doubt})` : 'Not measured'],
    ['Peak memory', peakMemoryMiB === null ? 'Not measured for this server' : formatMebibytes(peakMemoryMiB)],
    ['Uncapped retries', formatCount(retries)],
  ];
}

export function identityFacts({ identity, configuration, dossier }: Candidate): [string, string][] {
  const { source, bytes, licence, sha256 } = dossier.acquisition ?? {};
  return [
    ['Identity', `${identity ?? 'None until it has loaded'}, campaign ${dossier.campaign}`],
    ['Source', source ? `${source.repository} at ${source.revision}` : 'Unknown'],
    ['Size', bytes ? `${formatCount(bytes)} bytes` : 'Unknown'],
    ['Licence', licence ?? 'Unknown'],
    ...(configuration ? describeConfiguration(configuration) : [['SHA-256', sha256 ?? 'Unknown'] as [string, string]]),
  ];
}

export function hasPassed({ stoppedAt }: Candidate, stage: Stage): boolean {
  return stoppedAt === null || stages.indexOf(stage) < stages.indexOf(stoppedAt);
}
