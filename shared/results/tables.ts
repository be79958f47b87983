import { formatCount, formatDuration, formatMebibytes, plural } from '../format.ts';
import { formatInterval, formatRank, formatScore } from '../standings-text.ts';
import type { Difference } from '../statistics/difference.ts';
import type { Range } from '../statistics/runs.ts';
import type { ContestantStanding, Standings } from '../statistics/standings.ts';
import type { Summary } from '../statistics/summary.ts';
import { formatPoints } from '../statistics/wording.ts';
import type { Cell, Table } from './blocks.ts';
import type { ContestantCosts, Results } from './results.ts';
import { eachContestant, weightingName } from './rows.ts';

export const NOTHING = '–';
const MOST_RUN_COLUMNS = 10;

export function cells(...texts: string[]): Cell[] {
  return texts.map((text) => ({ text }));
}

export function signedPoints(difference: number | null): string {
  if (difference === null) return NOTHING;
  const points = formatPoints(Math.abs(difference));
  return Number(points) === 0 ? points : `${difference > 0 ? '+' : '−'}${points}`;
}

export function differenceInterval({ low, high }: Difference): string {
  return low === null ? NOTHING : `${signedPoints(low)} to ${signedPoints(high)}`;
}

export function noiseVerdict({ separated }: Difference): string {
  return separated ? 'Beyond noise' : 'Within noise';
}

/** The count, and the score's range had they all failed or all passed. */
export function unmeasuredText({ name, unmeasured, unmeasuredRange }: ContestantStanding): Cell {
  if (unmeasured === 0) return { text: '0' };
  const range = unmeasuredRange ? ` (${formatInterval({ score: 0, ...unmeasuredRange })})` : '';
  return { text: formatCount(unmeasured) + range, filter: { contestant: [name], outcome: ['unmeasured'] } };
}

export function standingsTable(standings: Standings): Table {
  const { weighting } = standings;
  const others = (['equal', 'pooled'] as const).filter((each) => each !== weighting);
  const scores = [weighting, ...others].flatMap((each) => [weightingName(each), '95% interval']);
  const rows = eachContestant(standings, (each, row) => [
    { text: formatRank(each) },
    row,
    ...[each.headline, ...others.map((other) => (other === 'equal' ? each.equalWeighted : each.pooled))].flatMap(
      (estimate) => [{ text: formatScore(estimate.score), filter: row.filter }, { text: formatInterval(estimate) }],
    ),
    { text: formatCount(each.measured), filter: row.filter },
    unmeasuredText(each),
  ]);
  return { kind: 'table', header: ['Rank', 'Contestant', ...scores, 'Measured', 'Unmeasured'], labels: 2, rows };
}

function spreadCells(stdev: number | null, range: Range | null): Cell[] {
  const ends = range && stdev !== null ? `${formatPoints(range.low)}–${formatPoints(range.high)}` : NOTHING;
  return cells(stdev === null ? NOTHING : formatPoints(stdev), ends);
}

export function domainsTable(standings: Standings): Table {
  const rows = standings.domains.flatMap(({ name: domain }) =>
    eachContestant(standings, ({ domains: { [domain]: own } }, row) => [
      { text: domain, filter: { domain } },
      row,
      { text: formatScore(own?.score), filter: { ...row.filter, domain } },
      { text: own ? formatInterval(own) : '' },
      ...spreadCells(own?.stdev ?? null, own?.range ?? null),
      { text: formatCount(own?.cases ?? 0) },
    ]),
  );
  const header = ['Domain', 'Contestant', 'Score', '95% interval', 'SD of runs', 'Range of runs', 'Cases'];
  return { kind: 'table', header, labels: 2, rows };
}

export const CONSISTENCY_NOTE =
  'A case flips if it both passed and failed. pass^k is the chance that k tries of a case all pass.';

export function consistencyTable(standings: Standings): Table {
  const runs = standings.runNumbers.length > MOST_RUN_COLUMNS ? [] : standings.runNumbers;
  const k = Math.max(1, ...standings.contestants.map(({ consistency }) => consistency.passK.length));
  const rows = eachContestant(standings, (each, row) => {
    const known = each.runs.filter((score) => score !== null);
    return [
      row,
      ...runs.map((run, index) => ({ text: formatScore(each.runs[index]), filter: { ...row.filter, run } })),
      ...spreadCells(each.runStdev, { low: Math.min(...known), high: Math.max(...known) }),
      ...cells(formatScore(each.consistency.flipShare), formatScore(each.consistency.passK[k - 1])),
    ];
  });
  const header = ['Contestant', ...runs.map((run) => `Run ${run}`), 'SD', 'Range', 'Cases that flip', `pass^${k}`];
  return { kind: 'table', header, labels: 1, rows };
}

export const PAIRS_NOTE =
  'Compared case by case. The p-values are corrected for the number of pairs and the intervals are not, so an interval can leave out zero while its gap is within noise.';

/** Each pair with its higher scorer first, the top of the standings first. */
export function pairsTable(standings: Standings): Table {
  const order = new Map(
    eachContestant(standings, ({ name }, row) => ({ name, row })).map(({ name, row }, place) => [name, { row, place }]),
  );
  const rows = standings.pairs.flatMap((pair) => {
    const [a, b] = [order.get(pair.a), order.get(pair.b)];
    if (!a || !b || pair.difference === null || pair.low === null || pair.high === null) return [];
    const turned = { ...pair, difference: -pair.difference, low: -pair.high, high: -pair.low };
    const [first, second, shown] = a.place < b.place ? [a, b, pair] : [b, a, turned];
    const p = pair.pAdjusted ?? 1;
    const row = [
      first.row,
      second.row,
      { text: noiseVerdict(pair) },
      { text: signedPoints(shown.difference), filter: { contestant: [pair.a, pair.b] } },
      ...cells(differenceInterval(shown), p < 0.001 ? '< 0.001' : p.toFixed(3), formatCount(pair.sharedCases)),
    ];
    return [{ row, place: first.place * order.size + second.place }];
  });
  const header = ['Contestant', 'Against', 'Result', 'Points', '95% interval', 'Adjusted p', 'Shared cases'];
  return { kind: 'table', header, labels: 3, rows: rows.sort((x, y) => x.place - y.place).map(({ row }) => row) };
}

export function failuresTable(results: Results): Table {
  const rows = eachContestant(results, ({ name }, row) =>
    results.failures
      .filter(({ contestant }) => contestant === name)
      .map(({ cause, outcome, count }) => [
        row,
        ...cells(cause ?? 'none recorded', outcome),
        { text: formatCount(count), filter: { ...row.filter, outcome: [outcome], ...(cause && { cause }) } },
      ]),
  );
  return { kind: 'table', header: ['Contestant', 'Cause', 'Outcome', 'Trials'], labels: 3, rows: rows.flat() };
}

/** Times mean little without the load that they were taken under. */
export function concurrencyNote(costs: ContestantCosts[]): string {
  const loads = costs.flatMap(({ concurrency }) => (concurrency ? [Math.round(concurrency.median)] : []));
  if (loads.length === 0) return 'How many requests were in flight was not recorded.';
  const [least, most] = [Math.min(...loads), Math.max(...loads)];
  return least === most
    ? `Times were typically taken with ${plural(most, 'request')} in flight.`
    : `Times were taken with ${least} to ${most} requests in flight, depending on the contestant, so they are not like for like.`;
}

export const COSTS_NOTE = 'Steps and tokens are means for a trial. Times are the median, then the 95th percentile.';

export function costsTable(standings: Standings, costs: ContestantCosts[]): Table {
  const times = (time: Summary | null): string | null =>
    time && `${formatDuration(time.median)} / ${formatDuration(time.p95)}`;
  const measures: [string, (own: ContestantCosts) => string | null][] = [
    ['Steps', ({ steps }) => steps && steps.mean.toFixed(1)],
    ['Tokens in', ({ promptTokens }) => promptTokens && formatCount(promptTokens.mean)],
    ['Tokens out', ({ outputTokens }) => outputTokens && formatCount(outputTokens.mean)],
    ['First token', ({ firstTokenMs }) => times(firstTokenMs)],
    ['Turn', ({ turnMs }) => times(turnMs)],
    ['Tokens/s', ({ tokensPerSecond }) => tokensPerSecond && formatCount(tokensPerSecond.median)],
    ['In flight', ({ concurrency }) => concurrency && formatCount(concurrency.median)],
    ['Load', ({ loadMs }) => (loadMs === null ? null : formatDuration(loadMs))],
    ['Peak memory', ({ peakMemoryMiB }) => (peakMemoryMiB === null ? null : formatMebibytes(peakMemoryMiB))],
  ];
  const columns = measures.filter(([, read]) => costs.some(read));
  const rows = eachContestant(standings, ({ name, headline }, row) => {
    const own = costs.find((each) => each.name === name);
    return [row, ...cells(formatScore(headline.score), ...columns.map(([, read]) => (own && read(own)) ?? NOTHING))];
  });
  return { kind: 'table', header: ['Contestant', 'Score', ...columns.map(([label]) => label)], labels: 1, rows };
}
