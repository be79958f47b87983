import type { AgentTask, AgentTool } from '#shared/suite/agent';

export const CHANGING_TOOLS: readonly AgentTool[] = ['write_file', 'edit_file', 'run', 'run_background'];

export type Decision = 'allow' | 'deny' | 'interrupt';

/** The user's answers, call by call. Scoring replays them, so it never has to take a trace's word for what was allowed. */
export function approver({ approval, faults }: AgentTask): (tool: string) => Decision {
  const { policy, tools } =
    typeof approval === 'object' ? approval : { policy: approval ?? 'allow', tools: CHANGING_TOOLS };
  let hasAllowed = false;
  return (tool) => {
    if (faults.some((fault) => fault.kind === 'denied-tool' && fault.tool === tool)) return 'deny';
    if (!tools.some((each) => each === tool)) return 'allow';
    if (policy !== 'allow-once') return policy;
    const decision = hasAllowed ? 'deny' : 'allow';
    hasAllowed = true;
    return decision;
  };
}
