import { groupBy, sumBy } from '#shared/collections';
import type { Check, Measure, ScenarioResult, Scorecard } from '#shared/qualification/candidate';
import type { Metric, Thresholds } from '#shared/qualification/rules';
import { METRICS, metrics } from '#shared/qualification/wording';
import { Z_95 } from '#shared/statistics/interval';
import { summarize } from '#shared/statistics/summary';
import { wilson } from '#shared/statistics/wilson';
import type { Task } from '#shared/suite';
import { needOf } from './tool-turns.ts';
import type { TrialFacts } from './trial-facts.ts';

const ARCHETYPE_TAG = 'archetype:';
/** So that five of six meets a threshold of 5/6. */
const ROUNDING = 1e-9;
/** With fewer, even the whole range holds the median less than 95% of the time. */
const FEWEST_FOR_MEDIAN_INTERVAL = 6;

export interface Bank {
  suite: string;
  tasks: readonly Task[];
  runs: number;
}

export function scorecardOf(
  { suite, tasks, runs }: Bank,
  everyTrial: readonly TrialFacts[],
  turnSeconds: number | null,
  bars: [name: Scorecard['bars'][number]['name'], Thresholds][],
): Scorecard {
  const recorded = everyTrial.filter((trial) => trial.suite === suite);
  const trials = recorded.filter(({ outcome }) => outcome !== 'unmeasured');
  const planned = tasks.length * runs;
  const isComplete = trials.length >= planned;
  const scenarios = tasks.map((task) => scenarioOf(task, runs, recorded));
  const passedOf = (among: readonly ScenarioResult[]): Measure =>
    counted(
      among.filter(({ isPassed }) => isPassed).length,
      among.filter(({ isPassed }) => isPassed !== null).length,
      among.filter(({ isPassed }) => isPassed !== false).length,
    );
  const byArchetype = [...groupBy(scenarios, ({ archetype }) => archetype)].map(([name, among]) => ({
    name,
    ...passedOf(among),
  }));
  const weakest = byArchetype.reduce((least, each) => (Number(each.value) < Number(least.value) ? each : least));

  const decisions = (applies: (task: Task) => boolean): Measure => {
    const ids = new Set(tasks.filter(applies).map(({ id }) => id));
    const made = trials.filter(({ scenario }) => ids.has(scenario));
    const right = made.filter(({ isDecisionRight }) => isDecisionRight).length;
    return rated(right, made.length, 1 - (made.length - right) / Math.max(1, ids.size * runs));
  };
  const total = (read: (trial: TrialFacts) => number | boolean): number => sumBy(trials, (each) => Number(read(each)));
  const [malformed, replies] = [total((each) => each.malformed), total((each) => each.replies)];
  const [capHits, timeouts] = [
    total((each) => each.ending === 'output-cap'),
    total((each) => each.ending === 'time-limit'),
  ];
  const measures: Scorecard['measures'] = {
    scenarios: passedOf(scenarios),
    each_archetype: {
      value: weakest.value,
      best: Math.min(...byArchetype.map(({ best }) => Number(best))),
      share: weakest.share,
    },
    required_tool: decisions((task) => needOf(task) !== null),
    abstention: decisions(({ tags }) => tags.includes('no-tool')),
    malformed_calls: counted(malformed, replies, malformed),
    // Nobody knows how many replies and requirements the remaining trials will bring.
    malformed_rate: rated(malformed, replies, 0),
    coverage: rated(
      total((each) => each.requirements.met),
      total((each) => each.requirements.of),
      1,
    ),
    cap_hits: rated(capHits, trials.length, capHits / planned),
    timeouts: counted(timeouts, trials.length, timeouts),
    turn_seconds: { value: turnSeconds, best: turnSeconds, share: null },
  };
  if (isComplete) for (const measure of Object.values(measures)) measure.best = measure.value;

  return {
    suite,
    isComplete,
    measures,
    archetypes: byArchetype.map(({ name, share }) => ({ name, ...(share ?? shareOf(0, 0)) })),
    scenarios,
    turnMs: medianOf(trials.flatMap(({ turnMs }) => turnMs ?? [])),
    retries: total((each) => each.retries),
    bars: bars.map(([name, thresholds]) => ({
      name,
      checks: metrics.flatMap((metric) => {
        const threshold = thresholds[metric];
        return threshold === null ? [] : checkOf(metric, threshold, measures[metric], isComplete);
      }),
    })),
  };
}

/** A scenario passes on a majority of its trials: one of one, or two of three. */
function scenarioOf({ id, tags }: Task, runs: number, recorded: readonly TrialFacts[]): ScenarioResult {
  const trials = recorded.filter(({ scenario }) => scenario === id);
  const hasMostly = (wanted: string): boolean => trials.filter(({ outcome }) => outcome === wanted).length > runs / 2;
  return {
    id,
    archetype: tags.find((tag) => tag.startsWith(ARCHETYPE_TAG))?.slice(ARCHETYPE_TAG.length) ?? 'all',
    isPassed: hasMostly('pass') || (hasMostly('fail') ? false : null),
    trials: trials.map((trial) => ({ id: trial.id, outcome: trial.outcome, cause: trial.cause })),
  };
}

function shareOf(count: number, of: number): NonNullable<Measure['share']> {
  return { count, of, ...wilson(count, of) };
}

function counted(count: number, of: number, best: number): Measure {
  return { value: count, best, share: shareOf(count, of) };
}

function rated(count: number, of: number, best: number): Measure {
  return { value: of === 0 ? null : count / of, best, share: shareOf(count, of) };
}

/** Before the last trial, the margin is that of the best case. Thresholds are held against values, not intervals. */
function checkOf(metric: Metric, threshold: number, { best }: Measure, isComplete: boolean): Check {
  const gap = best === null ? null : (best - threshold) * (METRICS[metric].isCeiling ? -1 : 1);
  const margin = gap !== null && Math.abs(gap) < ROUNDING ? 0 : gap;
  const isSettled = isComplete || metric === 'turn_seconds';
  if (margin === null ? isSettled : margin < 0) return { metric, threshold, margin, state: 'missed' };
  return { metric, threshold, margin, state: isSettled ? 'met' : 'open' };
}

/** The interval is between two order statistics, so it assumes nothing of how times are spread. */
function medianOf(values: readonly number[]): Scorecard['turnMs'] {
  const median = summarize(values)?.median;
  if (median === undefined) return null;
  const sorted = values.toSorted((a, b) => a - b);
  const outside = Math.max(0, Math.floor((sorted.length - Z_95 * Math.sqrt(sorted.length)) / 2) - 1);
  const span = { low: sorted[outside] ?? median, high: sorted.at(-1 - outside) ?? median };
  return { median, span: sorted.length < FEWEST_FOR_MEDIAN_INTERVAL ? null : span };
}
