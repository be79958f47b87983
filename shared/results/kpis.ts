import { formatCount, formatDuration, formatMebibytes, plural } from '../format.ts';
import { type KpiPart, kpiParts } from '../kpis.ts';
import { contestantColour } from '../palette.ts';
import type { Block, Chart, Row, Table } from './blocks.ts';
import type { Results } from './results.ts';
import { cells, NOTHING } from './tables.ts';

/** A contestant's measured agent trials. The score and its interval are out of 1000, and the parts out of 100. */
export interface KpiStanding extends Record<KpiPart, number> {
  name: string;
  score: number;
  low: number;
  high: number;
  scenarios: number;
  /** From here on, totals over these trials. */
  trials: number;
  falseDone: number;
  hardStops: number;
  recoveries: number;
  calls: number;
  wasted: number;
  redundant: number;
  steps: number;
  outputTokens: number | null;
  totalMs: number;
  /** Of the commands that it ran. */
  cpuMs: number | null;
  peakMemoryMiB: number | null;
}

const CALL_KINDS = [
  { text: 'useful', colour: '#35606b', read: (own: KpiStanding) => own.calls - own.wasted - own.redundant },
  { text: 'wasted', colour: '#c4552d', read: (own: KpiStanding) => own.wasted },
  { text: 'redundant', colour: '#8268b5', read: (own: KpiStanding) => own.redundant },
];

/** Empty for a bakeoff without agent trials. */
export function kpiBlocks(results: Results): Block[] {
  if (results.kpis.length === 0) return [];
  const isUneven = new Set(results.kpis.map(({ scenarios }) => scenarios)).size > 1;
  const uneven = 'The contestants were measured on different scenarios, so these figures are not like for like.';
  return [
    ...(isUneven ? [{ kind: 'note', text: uneven } as const] : []),
    scoresChart(results),
    scoresTable(results),
    {
      kind: 'paragraph',
      text: 'The KPI is out of 1000 and its parts out of 100, all weighted by difficulty. A failed scenario earns less than any pass, so the parts do not add up to it. False done counts trials that claimed a success they had not earned.',
    },
    economyChart(results),
    effortTable(results),
    {
      kind: 'paragraph',
      text: 'The first four columns are totals. Steps, tokens, model time and CPU are means for a trial. CPU and peak memory are those of the commands that the model ran.',
    },
  ];
}

function rowOf({ contestants }: Results, name: string): Row {
  return { text: name, colour: contestantColour(contestants, name), filter: { contestant: [name] } };
}

function intervalOf({ low, high }: KpiStanding): string {
  return `${Math.floor(low)}–${Math.ceil(high)}`;
}

function scoresChart(results: Results): Chart {
  const rows = results.kpis.map((own) => {
    const row = rowOf(results, own.name);
    const [score, interval] = [own.score.toFixed(0), intervalOf(own)];
    const text = `${own.name}: KPI ${score}, 95% interval ${interval}`;
    const mark = { value: own.score / 1000, low: own.low / 1000, high: own.high / 1000, text, filter: row.filter };
    return { ...row, mark, figures: cells(score, interval) };
  });
  return {
    kind: 'chart',
    title: 'Agent KPI',
    caption: 'Out of 1000 and weighted by difficulty, with its 95% interval over scenarios. It does not affect ranks.',
    plot: { type: 'intervals', scale: 'kpi', header: ['KPI', 'Interval'], rows },
  };
}

function scoresTable(results: Results): Table {
  const parts = kpiParts.map((part) => part.charAt(0).toUpperCase() + part.slice(1));
  return {
    kind: 'table',
    header: ['Contestant', 'KPI', '95% interval', ...parts, 'Scenarios', 'False done'],
    labels: 1,
    rows: results.kpis.map((own) => [
      rowOf(results, own.name),
      ...cells(own.score.toFixed(0), intervalOf(own)),
      ...cells(...kpiParts.map((part) => own[part].toFixed(0)), formatCount(own.scenarios)),
      { text: formatCount(own.falseDone), filter: { contestant: [own.name], cause: 'false-done' } },
    ]),
  };
}

function effortTable(results: Results): Table {
  const columns: Record<string, (own: KpiStanding) => string | null> = {
    Wasted: ({ wasted }) => formatCount(wasted),
    Redundant: ({ redundant }) => formatCount(redundant),
    Recoveries: ({ recoveries }) => formatCount(recoveries),
    'Hard stops': ({ hardStops }) => formatCount(hardStops),
    Steps: ({ steps, trials }) => (steps / trials).toFixed(1),
    'Tokens out': ({ outputTokens, trials }) => (outputTokens === null ? null : formatCount(outputTokens / trials)),
    Time: ({ totalMs, trials }) => formatDuration(totalMs / trials),
    CPU: ({ cpuMs, trials }) => (cpuMs === null ? null : formatDuration(cpuMs / trials)),
    Memory: ({ peakMemoryMiB }) => (peakMemoryMiB === null ? null : formatMebibytes(peakMemoryMiB)),
  };
  const rows = results.kpis.map((own) => [
    rowOf(results, own.name),
    ...cells(...Object.values(columns).map((read) => read(own) ?? NOTHING)),
  ]);
  return { kind: 'table', header: ['Contestant', ...Object.keys(columns)], labels: 1, rows };
}

function economyChart(results: Results): Chart {
  const rows = results.kpis.map((own) => {
    const row = rowOf(results, own.name);
    const parts = CALL_KINDS.map(({ text, read }) => ({
      value: read(own),
      text: `${own.name}: ${plural(read(own), `${text} call`)} in ${plural(own.trials, 'trial')}`,
      filter: row.filter,
    }));
    return { ...row, parts };
  });
  return {
    kind: 'chart',
    title: 'Tool economy',
    caption: 'Calls in agent trials. A wasted call could not be carried out; a redundant one repeated what was known.',
    plot: { type: 'stacks', series: CALL_KINDS.map(({ text, colour }) => ({ text, colour })), rows },
  };
}
