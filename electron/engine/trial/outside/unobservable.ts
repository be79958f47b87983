import type { Fault } from '#shared/causes';
import { formatList } from '#shared/format';
import type { AgentTask } from '#shared/suite/agent';

/** Why a scenario cannot be put to an outside agent, or judged for one, if that is so. */
export function unobservable(task: AgentTask): Fault | null {
  const { expect: key, approval } = task;
  const needs = Object.entries({
    route: key.route.length > 0,
    forbidden_tools: key.forbidden_tools.length > 0,
    asks: key.asks === true,
    user_answer: task.user_answer !== undefined,
    approval: (typeof approval === 'object' ? approval.policy : (approval ?? 'allow')) !== 'allow',
    faults: task.faults.length > 0,
    history: task.history.length > 0,
  }).flatMap(([name, isUsed]) => (isUsed ? `\`${name}\`` : []));
  if (needs.length === 0) return null;
  return {
    cause: 'not-observable',
    message: `The scenario depends on ${formatList(needs, 'and')}, which Bakeoff cannot arrange or observe inside another agent.`,
  };
}
