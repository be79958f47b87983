import type { Task } from '#shared/suite';
import type { Step } from '#shared/trace';
import type { Player, World } from '../loop.ts';
import { escalating, extractingCalls, retryingCutOffCalls, trimmingContext } from './aids.ts';
import { shapePrompt } from './shape-prompt.ts';

const CHECK_REQUEST =
  'Before you finish, go through each thing that was asked and check it against what is really there. ' +
  'Fix whatever is wrong. Then give your final reply again, in full.';

/** The world as the contestant's harness presents it. With an empty harness it behaves as it did. */
export function withHarness(world: World, kind: Task['kind'], { harness = {}, limits }: Player): World {
  let failedSteps = 0;
  let owesCheck = kind === 'agent' && harness.check_before_finishing === true;
  const isFailure = ({ reply, results }: Step): boolean =>
    results.some(({ isError }) => isError) || (results.length === 0 && reply.text.trim() === '');
  return {
    ...world,
    ...shapePrompt(world, harness),
    intercept(plain) {
      let ask = plain;
      if (harness.retry_cut_off) ask = retryingCutOffCalls(ask, limits);
      if (harness.extract_calls) ask = extractingCalls(ask);
      if (harness.trim_context) ask = trimmingContext(ask, limits);
      if (harness.escalate_after) ask = escalating(ask, () => failedSteps >= (harness.escalate_after ?? 0));
      return world.intercept?.(ask) ?? ask;
    },
    next(steps) {
      const last = steps.at(-1);
      failedSteps = last && isFailure(last) ? failedSteps + 1 : 0;
      const next = world.next(steps);
      if (next !== 'answered' || !owesCheck || steps.length >= limits.steps) return next;
      owesCheck = false;
      return [{ role: 'user', content: CHECK_REQUEST }];
    },
  };
}
