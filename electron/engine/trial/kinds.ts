import { type Fault, outcomeOf } from '#shared/causes';
import type { Harness } from '#shared/harness';
import type { Task } from '#shared/suite';
import type { Trace } from '#shared/trace';
import { InputError, OperationError } from '../errors.ts';
import { agentPrompt } from './agent/prompt.ts';
import { codePrompt, codeWorld } from './code-world.ts';
import { shapePrompt } from './harness/shape-prompt.ts';
import { withHarness } from './harness/with-harness.ts';
import { openingOf, type Player, type Prompt, runTrial, type World } from './loop.ts';
import type { Sandbox } from './sandbox/types.ts';
import { toolCallWorld } from './tool-call-world.ts';

/** A task's first request, without opening its world. */
export function promptOf(task: Task, harness: Harness = {}): Prompt {
  if (task.kind === 'tool-call') return shapePrompt(toolCallWorld(task), harness);
  if (task.kind === 'harbor') return { opening: openingOf(task), tools: [] };
  return shapePrompt(task.kind === 'code' ? codePrompt(task) : agentPrompt(task), harness);
}

/** Nothing falls back to the bare host. */
async function sandboxOrFault(): Promise<Sandbox | Fault> {
  const sandbox = await (await import('./sandbox/find-sandbox.ts')).findSandbox();
  return 'missing' in sandbox ? { cause: 'sandbox-missing', message: `${sandbox.missing} ${sandbox.fix}` } : sandbox;
}

/** Why no task of this kind can run on this machine, if that is so. */
export async function missingMeans({ kind }: Task): Promise<Fault | null> {
  const sandbox = kind === 'tool-call' || kind === 'harbor' ? null : await sandboxOrFault();
  return sandbox && 'cause' in sandbox ? sandbox : null;
}

/** A trial that is ready to start, whoever drives it. */
export interface Stage extends Pick<World, 'inspect' | 'close'> {
  play: () => Promise<Trace>;
}

async function openStage(task: Task, player: Player): Promise<Stage | Fault> {
  if (player.agent) {
    if ('cause' in player.agent) return player.agent;
    const sandbox = await sandboxOrFault();
    if ('cause' in sandbox) return sandbox;
    return (await import('./outside/outside-stage.ts')).openOutsideStage(task, sandbox, player, player.agent);
  }
  if (task.kind === 'harbor') return (await import('../harbor/play.ts')).openHarborStage(task, player);
  const world = await openWorld(task, player);
  if ('cause' in world) return world;
  return { ...world, play: () => runTrial(withHarness(world, task.kind, player), player) };
}

async function openWorld(task: Exclude<Task, { kind: 'harbor' }>, player: Player): Promise<World | Fault> {
  if (task.kind === 'tool-call') return toolCallWorld(task);
  const sandbox = await sandboxOrFault();
  if ('cause' in sandbox) return sandbox;
  if (task.kind === 'code') return codeWorld(task, sandbox, player.signal);
  return (await import('./agent/agent-world.ts')).openAgentWorld(task, sandbox, player);
}

export interface PlayedTrial {
  /** As far as the model goes. */
  trace: Trace;
  /** With its checks, which need no GPU and so can run beside the next trial. */
  checked: Promise<Trace>;
}

export async function playTrial(task: Task, player: Player): Promise<PlayedTrial> {
  const stage = await openStage(task, player).catch(sandboxFault);
  if ('cause' in stage) {
    const trace = unplayedTrace(stage);
    return { trace, checked: Promise.resolve(trace) };
  }
  const trace = await stage.play().catch(async (error: unknown) => {
    await stage.close?.();
    throw error;
  });
  const isUnmeasured = typeof trace.ending === 'object' && outcomeOf(trace.ending.cause) === 'unmeasured';
  const check = async (): Promise<Trace> =>
    stage.inspect && !isUnmeasured
      ? { ...trace, ...(await stage.inspect(trace).catch((error: unknown) => ({ ending: sandboxFault(error) }))) }
      : trace;
  return { trace, checked: check().finally(() => stage.close?.()) };
}

/** A sandbox that cannot be set up, or breaks, costs one trial and not the run. */
export function sandboxFault(error: unknown): Fault {
  if (error instanceof OperationError || error instanceof InputError)
    return { cause: 'harness-fault', message: error.message };
  throw error;
}

export function unplayedTrace(fault: Fault): Trace {
  return { settings: {}, tools: [], steps: [], ending: fault };
}
