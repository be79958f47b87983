import { outcomeOf } from '#shared/causes';
import { describeRewards } from '#shared/describe-work';
import type { Trace } from '#shared/trace';
import type { Verdict } from '#shared/verdict';
import { verdictOf, verdictOfEnding } from './verdicts.ts';

/** A trial that Harbor's verifier graded. Work that earns the whole reward passes even if the agent then hit a limit. */
export function scoreRewards(trace: Trace): Verdict {
  const ended = verdictOfEnding(trace);
  if (ended && outcomeOf(ended.cause) === 'unmeasured') return ended;
  const rewards = trace.checks?.[0]?.rewards ?? {};
  // Beside `reward`, other keys are details. Without it, each is a part of the task.
  const parts = Object.entries(rewards).filter(([key]) => key === 'reward' || !('reward' in rewards));
  const after = (text: string): string => (ended ? `${ended.summary.replace(/\.?\s*$/, '.')} ${text}` : text);
  if (parts.length === 0) return verdictOf('not-scored', after('The verifier gave no reward.'), null);
  const short = parts.filter(([, value]) => value < 1);
  if (short.length === 0) return verdictOf(null, '', null);
  return verdictOf(
    ended?.cause ?? 'checks-failed',
    after(`The verifier gave ${describeRewards(Object.fromEntries(parts))}, and a pass needs 1.`),
    trace.steps.length > 0 ? trace.steps.length - 1 : null,
    short.map(([at, got]) => ({ at, expected: 1, got })),
  );
}
