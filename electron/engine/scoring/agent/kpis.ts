import { sumBy } from '#shared/collections';
import { canonicalJson } from '#shared/json';
import { kpiParts, type Kpis, kpiWeightsSchema } from '#shared/kpis';
import type { AgentTask } from '#shared/suite/agent';
import { argumentsOf, everyStep, type Step, type ToolCall, type Trace } from '#shared/trace';
import type { Requirement, Verdict } from '#shared/verdict';
import { workspacePath } from '../../trial/agent/paths.ts';
import { readCall } from '../../trial/agent/read-call.ts';
import { recordOf } from './record.ts';
import { judgeRequirements } from './requirements.ts';

const DEFAULT_WEIGHTS = kpiWeightsSchema.parse({});
/** No pass scores less than this, and no failure as much, whatever the weights. */
const PASS_FLOOR = 50;
const RECOVERY_COST = 0.25;

type Economy = Pick<Kpis, 'steps' | 'calls' | 'wasted' | 'redundant' | 'recoveries'>;

/** For a measured trial. Transport retries are in no count here, so they cost the model nothing. */
export function kpisOf(task: AgentTask, trace: Trace, { outcome, requirements = [], gates }: Verdict): Kpis {
  const economy: Economy = { steps: 0, calls: 0, wasted: 0, redundant: 0, recoveries: 0 };
  // An outside agent's tools are its own affair.
  const isUnusable = (call: ToolCall): boolean =>
    trace.agent ? !argumentsOf(call) : 'error' in readCall(call, task.tools);
  countAgent(isUnusable, trace.steps, economy);
  const { steps, calls, wasted, redundant, recoveries } = economy;
  const expectedSteps = task.steps ?? task.reference?.length ?? null;
  const isHardStop = typeof trace.ending === 'object';
  const idle = { ...trace, steps: [], checks: [], lateChanges: [] };
  const whenIdle = judgeRequirements(task, idle, recordOf(task, idle));
  // What doing nothing would meet, such as a file left alone, can be lost but not earned.
  const atStake = requirements.filter(({ isMet }, index) => !isMet || whenIdle[index]?.finding);
  const breaches = Object.values(gates ?? {}).filter((held) => held === false);

  const pace = expectedSteps !== null && steps > expectedSteps ? expectedSteps / steps : 1;
  const parts = {
    correctness: shareOf(marksOf(atStake, 'outcome', 'answer', 'route')) ?? (outcome === 'pass' ? 100 : 0),
    efficiency: 100 * pace * (1 - (wasted + redundant) / Math.max(1, calls)),
    robustness: isHardStop ? 0 : 100 * Math.max(0, 1 - RECOVERY_COST * recoveries),
    adherence: shareOf([...marksOf(requirements, 'tools', 'format'), ...breaches]) ?? 100,
  };
  const weights = task.kpi_weights ?? DEFAULT_WEIGHTS;
  const mean = sumBy(kpiParts, (part) => weights[part] * parts[part]) / sumBy(kpiParts, (part) => weights[part]);
  // Giving up at once is quick and tidy, so a failure earns only in proportion to what it got right.
  const score = outcome === 'pass' ? Math.max(PASS_FLOOR, mean) : ((PASS_FLOOR - 1) * mean * parts.correctness) / 1e4;
  return {
    score: Math.round(score * 100) / 100,
    ...parts,
    difficulty: task.difficulty,
    ...economy,
    expectedSteps,
    isHardStop,
    ...usageOf(trace),
  };
}

function marksOf(requirements: readonly Requirement[], ...kinds: Requirement['kind'][]): boolean[] {
  return requirements.filter(({ kind }) => kinds.includes(kind)).map(({ isMet }) => isMet);
}

function shareOf(marks: readonly boolean[]): number | null {
  return marks.length === 0 ? null : (100 * marks.filter(Boolean).length) / marks.length;
}

/** A sub-agent has not seen what its parent has, so each is judged on its own memory. */
function countAgent(isUnusable: (call: ToolCall) => boolean, steps: readonly Step[], economy: Economy): void {
  const seen = new Map<string, string>();
  const refused = new Set<string>();
  for (const { reply, results, discarded } of steps.filter(({ isInjected }) => !isInjected)) {
    let excused = 0;
    for (const [index, call] of reply.calls.entries()) {
      const result = results[index];
      // The model cannot know of a fault or a refusal until it has met it once.
      const isFirstRefusal = result?.stopped === 'denied' && !refused.has(call.name);
      if (isFirstRefusal) refused.add(call.name);
      if (isFirstRefusal || result?.stopped === 'injected') {
        excused++;
        continue;
      }
      economy.calls++;
      const key = keyOf(call);
      // A command that ran and failed, such as a test, still told the model something.
      if (!result || (result.isError && (!result.usage || call.name === 'search'))) economy.wasted++;
      else if (seen.get(key) === result.content && result.changes.length === 0 && call.name !== 'check_background')
        economy.redundant++;
      if (result?.changes.length) seen.clear();
      if (result) seen.set(key, result.content);
      countAgent(isUnusable, result?.subSteps ?? [], economy);
    }
    if (excused === 0 || excused < reply.calls.length) economy.steps++;
    const isEmpty = reply.calls.length === 0 && reply.text.trim() === '';
    if (isEmpty || discarded || reply.calls.some(isUnusable)) economy.recoveries++;
  }
}

function keyOf(call: ToolCall): string {
  const args = argumentsOf(call) ?? {};
  return canonicalJson([call.name, typeof args.path === 'string' ? { ...args, path: workspacePath(args.path) } : args]);
}

function usageOf(trace: Trace): Pick<Kpis, 'cpuMs' | 'peakMemoryMiB'> {
  const usages = everyStep(trace).flatMap(({ step }) => step.results.flatMap(({ usage }) => usage ?? []));
  const times = usages.flatMap(({ cpuMs }) => cpuMs ?? []);
  const peaks = usages.flatMap(({ peakMemoryMiB }) => peakMemoryMiB ?? []);
  return {
    cpuMs: times.length > 0 ? sumBy(times, Number) : null,
    peakMemoryMiB: peaks.length > 0 ? Math.max(...peaks) : null,
  };
}
