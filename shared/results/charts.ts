import { causeDescriptions } from '../causes.ts';
import { groupBy, sumBy, spread } from '../collections.ts';
import { formatCount, formatDuration, formatPercent, plural } from '../format.ts';
import { formatInterval, formatRank, formatScore } from '../standings-text.ts';
import type { Estimate } from '../statistics/interval.ts';
import type { Standings } from '../statistics/standings.ts';
import { formatPoints } from '../statistics/wording.ts';
import type { TrialFilter } from '../trial.ts';
import type { Chart, Mark, Span } from './blocks.ts';
import type { ContestantCosts, Results } from './results.ts';
import { eachContestant, weightingName } from './rows.ts';
import { concurrencyNote, unmeasuredText } from './tables.ts';

// Apart from the contestants' colours, so that a cause is never taken for a contestant.
const CAUSE_COLOURS = ['#9c3520', '#c4552d', '#9a6b1f', '#5b4a8a', '#8268b5', '#35606b', '#4a8279'];
const UNMEASURED_COLOUR = '#757780';

function scoreMark(subject: string, estimate: Estimate | undefined, filter: TrialFilter): (Mark & Span) | null {
  if (estimate?.score == null) return null;
  const { score, low, high } = estimate;
  const text = `${subject}: ${formatPercent(score)}, 95% interval ${formatInterval(estimate)}`;
  return { value: score, low, high, text, filter };
}

export function standingsChart(standings: Standings, title = 'Standings'): Chart {
  const other = standings.weighting === 'equal' ? 'pooled' : 'equal';
  const anyUnmeasured = standings.contestants.some(({ unmeasured }) => unmeasured > 0);
  const rows = eachContestant(standings, (each, row) => ({
    ...row,
    rank: formatRank(each),
    mark: scoreMark(each.name, each.headline, row.filter),
    figures: [
      { text: formatScore(each.headline.score) },
      { text: formatInterval(each.headline) },
      { text: formatScore((other === 'pooled' ? each.pooled : each.equalWeighted).score) },
      ...(anyUnmeasured ? [unmeasuredText(each)] : []),
    ],
  }));
  const header = [
    'Score',
    'Interval',
    other === 'pooled' ? 'Pooled' : 'Equal',
    ...(anyUnmeasured ? ['Unmeasured'] : []),
  ];
  return {
    kind: 'chart',
    title,
    caption: `${weightingName(standings.weighting)} score with its 95% interval. A rank such as 1–3 is a tie, judged case by case.`,
    plot: { type: 'intervals', scale: 'score', header, rows },
  };
}

const MOST_DOTS = 40;

function thinned<Dot extends { value: number }>(dots: Dot[]): readonly Dot[] {
  if (dots.length <= MOST_DOTS) return dots;
  const rising = dots.toSorted((a, b) => a.value - b.value);
  return [...spread(rising.slice(0, -1), MOST_DOTS - 1), ...rising.slice(-1)];
}

/** Of the whole bakeoff, or of one domain. */
export function runsChart(standings: Standings, domain?: string): Chart {
  const rows = eachContestant(standings, (each, row) => {
    const own = domain === undefined ? { runs: each.runs, stdev: each.runStdev } : each.domains[domain];
    const filter = { ...row.filter, ...(domain !== undefined && { domain }) };
    const scores = standings.runNumbers.flatMap((run, index) => {
      const value = own?.runs[index];
      return value == null ? [] : [{ run, value }];
    });
    const marks = thinned(scores).map(({ run, value }) => ({
      run,
      value,
      text: `${each.name}, run ${run}: ${formatPercent(value)}`,
      filter: { ...filter, run },
    }));
    return { ...row, filter, marks, figure: own?.stdev == null ? '' : `SD ${formatPoints(own.stdev)}` };
  });
  return {
    kind: 'chart',
    title: domain === undefined ? 'Score by run' : `${domain} by run`,
    caption: `Each dot is the ${domain === undefined ? 'equal-weighted ' : ''}score of one run alone, with the run's number.${standings.runNumbers.length > MOST_DOTS ? ` A row shows ${MOST_DOTS} runs, sampled by rank from its lowest to its highest.` : ''}`,
    plot: { type: 'runs', rows },
  };
}

export function domainsChart(standings: Standings): Chart {
  const rows = eachContestant(standings, (each, row) => ({
    ...row,
    cells: standings.domains.map(({ name: domain }) => {
      const own = each.domains[domain];
      const mark = scoreMark(`${each.name} in ${domain}`, own, { ...row.filter, domain });
      if (!mark || !own) return null;
      const sd = own.stdev === null ? [] : [`SD ${formatPoints(own.stdev)}`];
      const spread = [formatInterval(own), ...sd];
      // Its link is named by the words that show, so that voice control can find it.
      return {
        ...mark,
        text: `${each.name} in ${domain}: ${formatPercent(mark.value)}, ${spread.join(' · ')}`,
        spread,
      };
    }),
  }));
  const columns = standings.domains.map(({ name, cases }) => ({
    text: `${name} (${formatCount(cases)})`,
    filter: { domain: name },
  }));
  return {
    kind: 'chart',
    title: 'By domain',
    caption: 'Score, 95% interval and standard deviation between runs. The number of cases is in brackets.',
    plot: { type: 'heat', columns, rows },
  };
}

export const SPEED_NOTE = 'Up and to the left is better.';

/** Null where no trial was timed. */
export function speedChart(standings: Standings, costs: ContestantCosts[]): Chart | null {
  const points = eachContestant(standings, (each, row) => {
    const ms = costs.find(({ name }) => name === each.name)?.trialMs?.median;
    const mark = scoreMark(each.name, each.headline, row.filter);
    if (!mark || ms === undefined) return [];
    return [{ ...row, ms, mark: { ...mark, text: `${mark.text}, ${formatDuration(ms)} a trial` } }];
  }).flat();
  if (points.length === 0) return null;
  return {
    kind: 'chart',
    title: 'Accuracy against speed',
    caption: `${SPEED_NOTE} ${concurrencyNote(costs)}`,
    plot: { type: 'speed', points },
  };
}

/** Null where every trial passed. */
export function causesChart(results: Results): Chart | null {
  if (results.failures.length === 0) return null;
  const failed = results.failures.filter(({ outcome }) => outcome === 'fail');
  const causes = [...groupBy(failed, ({ cause }) => cause)]
    .map(([cause, members]) => ({ cause, members, count: sumBy(members, ({ count }) => count) }))
    .sort((x, y) => y.count - x.count);
  const named = causes.length > CAUSE_COLOURS.length ? causes.slice(0, CAUSE_COLOURS.length - 1) : causes;
  const fail: TrialFilter = { outcome: ['fail'] };
  const series = [
    ...named.map(({ cause, members }) => ({
      text: cause ?? 'no cause recorded',
      meaning: cause ? causeDescriptions[cause] : 'No cause recorded',
      filter: cause ? { cause } : fail,
      members,
    })),
    {
      text: 'other',
      meaning: 'Other causes',
      filter: fail,
      members: causes.slice(named.length).flatMap((each) => each.members),
    },
  ].map((each, index) => ({ ...each, colour: CAUSE_COLOURS[index] ?? UNMEASURED_COLOUR }));
  series.push({
    text: 'unmeasured',
    meaning: 'Never had a fair try',
    filter: { outcome: ['unmeasured'] },
    members: results.failures.filter(({ outcome }) => outcome === 'unmeasured'),
    colour: UNMEASURED_COLOUR,
  });

  const shown = series.filter(({ members }) => members.length > 0);
  const rows = eachContestant(results, ({ name }, row) => ({
    ...row,
    parts: shown.map(({ meaning, filter, members }) => {
      const value = sumBy(members, ({ contestant, count }) => (contestant === name ? count : 0));
      return { value, text: `${name}: ${meaning}, ${plural(value, 'trial')}`, filter: { ...row.filter, ...filter } };
    }),
  }));
  return {
    kind: 'chart',
    title: 'Failure causes',
    caption: 'Trials that did not pass, the commonest cause first.',
    plot: { type: 'stacks', series: shown.map(({ text, colour, filter }) => ({ text, colour, filter })), rows },
  };
}
