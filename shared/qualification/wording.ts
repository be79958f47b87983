import { formatCount, formatDuration, formatList, formatPercent, plural } from '../format.ts';
import { type Candidate, type Check, type Decision, isDecided, type Measure, type Probe } from './candidate.ts';
import { type Metric, stageLabels, tierLabels, tiers } from './rules.ts';

interface Meaning {
  label: string;
  unit: 'count' | 'rate' | 'seconds';
  /** Its threshold is a most, where the others' is a least. */
  isCeiling?: boolean;
}

export const METRICS: Record<Metric, Meaning> = {
  scenarios: { label: 'Scenarios passed', unit: 'count' },
  each_archetype: { label: 'Weakest archetype', unit: 'count' },
  required_tool: { label: 'Required-tool accuracy', unit: 'rate' },
  abstention: { label: 'Abstention', unit: 'rate' },
  malformed_calls: { label: 'Unrecovered malformed calls', unit: 'count', isCeiling: true },
  malformed_rate: { label: 'Unrecovered malformed replies', unit: 'rate', isCeiling: true },
  coverage: { label: 'Requirement coverage', unit: 'rate' },
  cap_hits: { label: 'Output-cap hits', unit: 'rate', isCeiling: true },
  timeouts: { label: 'Timeouts', unit: 'count', isCeiling: true },
  turn_seconds: { label: 'Projected turn time', unit: 'seconds', isCeiling: true },
};
export const metrics = Object.keys(METRICS) as Metric[];

export function formatMetric(metric: Metric, value: number): string {
  const { unit } = METRICS[metric];
  if (unit === 'seconds') return formatDuration(value * 1000);
  return unit === 'rate' ? formatPercent(value) : formatCount(value);
}

export function describeMeasure(metric: Metric, { value, share }: Measure): string {
  if (value === null || share?.of === 0) return 'not measured';
  if (!share) return formatMetric(metric, value);
  const counts = `${share.count} of ${share.of}`;
  return METRICS[metric].unit === 'rate' ? `${formatPercent(value)} (${counts})` : counts;
}

export function describeThreshold({ metric, threshold }: Check): string {
  return `${METRICS[metric].isCeiling ? 'at most' : 'at least'} ${formatMetric(metric, threshold)}`;
}

export function describeMargin({ metric, state, margin }: Check): string {
  if (state === 'open' || margin === null) return state;
  if (margin === 0) return 'met exactly';
  const size = Math.abs(margin);
  return `${state} by ${METRICS[metric].unit === 'rate' ? `${(size * 100).toFixed(1)} points` : formatMetric(metric, size)}`;
}

export function describeDecision({ status, tier, stoppedAt }: Decision): string {
  if (tier) return tierLabels[tier];
  const word = status === 'void' ? 'Voided' : status.charAt(0).toUpperCase() + status.slice(1);
  return `${word} at ${stageLabels[stoppedAt ?? 'full'].toLowerCase()}`;
}

/** The answer for a whole field of candidates. A campaign that was started again counts once. */
export function describeField(candidates: readonly Candidate[]): string {
  const counted = candidates.filter(({ dossier }) => !dossier.isSuperseded);
  const [qualified, open] = [counted.filter(({ tier }) => tier), counted.filter((each) => !isDecided(each))];
  const byTier = tiers.flatMap((tier) => {
    const names = qualified.filter((each) => each.tier === tier).map(({ name }) => name);
    return names.length > 0 ? `${formatList(names)} as ${tierLabels[tier].toLowerCase()}` : [];
  });
  if (open.length === counted.length) return 'There is no answer yet.';
  const verb = open.length > 0 ? 'qualified so far' : 'qualified';
  const answer =
    qualified.length > 0
      ? `${qualified.length} of ${plural(counted.length, 'candidate')} ${verb}: ${byTier.join('; ')}.`
      : `No candidate ${verb}.`;
  return open.length > 0 ? `${answer} ${plural(open.length, 'has', 'have')} no answer yet.` : answer;
}

export const ATTEMPTS_TITLE = 'Denied attempts, which break no gate';

export function describeHarnessTags({ harnessTagged: { trials, couldChange, atBest, atWorst } }: Candidate): string {
  const tagged = `${plural(trials, 'trial')} tagged harness or mixed`;
  if (!couldChange) return `${tagged} could not change the result.`;
  const [best, worst] = [atBest, atWorst].map((each) =>
    each.status === 'unfinished' ? 'it would go on' : describeDecision(each).toLowerCase(),
  );
  return `${tagged} could change the result. As passes: ${best}. As failures: ${worst}. The recorded result stands.`;
}

/** What came back, in a line. */
export function describeProbe({ trace: { steps, ending } }: Probe): string {
  const reply = steps.at(-1)?.reply;
  const calls = reply?.calls.map((call) => `${call.name}(${call.arguments})`) ?? [];
  const said = [reply?.text.trim(), ...calls, typeof ending === 'object' && `[${ending.message}]`];
  return said.filter(Boolean).join(' ') || 'No text and no call.';
}
