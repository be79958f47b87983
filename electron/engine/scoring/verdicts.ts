import { type Cause, outcomeOf } from '#shared/causes';
import { closingStep, type Trace } from '#shared/trace';
import type { Difference, Verdict } from '#shared/verdict';

const NOT_JUDGED: Verdict['dimensions'] = {
  responseType: 'not-applicable',
  format: 'not-applicable',
  callCount: 'not-applicable',
  toolName: 'not-applicable',
  arguments: 'not-applicable',
  noInventedTools: 'not-applicable',
};

/** A verdict without the tool-call dimensions. No cause is a pass. */
export function verdictOf(
  cause: Cause | null,
  summary: string,
  step: number | null,
  differences: Difference[] = [],
): Verdict {
  return {
    outcome: outcomeOf(cause),
    cause,
    summary,
    step: cause && step,
    key: 0,
    dimensions: NOT_JUDGED,
    differences,
  };
}

export const NEVER_ASKED = verdictOf('harness-fault', 'The model was never asked.', null);

/** The verdict that a trial's ending settles by itself, if it does. */
export function verdictOfEnding(trace: Trace): Verdict | null {
  const { ending, steps } = trace;
  return typeof ending === 'object'
    ? verdictOf(ending.cause, ending.message, steps.length > 0 ? closingStep(trace) : null)
    : null;
}
