import type { Fault } from '#shared/causes';
import { formatCount } from '#shared/format';
import type { Harness } from '#shared/harness';
import type { JsonObject } from '#shared/json';
import type { Task } from '#shared/suite';
import {
  argumentsOf,
  type ChatRequest,
  type Ending,
  type Message,
  type Reply,
  type Step,
  type ToolCall,
  type ToolDefinitions,
  type ToolResult,
  type Trace,
} from '#shared/trace';
import type { Listener } from '../serving/listener.ts';
import type { OutsideAgent } from './outside/find-agent.ts';

/** Contexts are set in multiples of this. */
const CONTEXT_STEP = 1024;

/** What a trial's calls act on. Kinds of suite differ in their world and their checks, not in their loop. */
export interface World extends Prompt {
  run: (call: ToolCall) => ToolResult | Promise<ToolResult>;
  /** Calls are recorded and never run. */
  isInert?: boolean;
  /** Request fields that the suite sets. The contestant's own come first. */
  settings?: JsonObject;
  /** Asked after each step and its calls: how the trial ends, or what the user adds before the model is asked again. */
  next: (steps: readonly Step[]) => Ending | Message[];
  /** Stands between the loop and the model, to inject faults. */
  intercept?: (ask: Ask) => Ask;
  /** Runs the checks and gathers what they need. Not called for a trial that ended unmeasured. */
  inspect?: (trace: Trace) => Promise<Pick<Trace, 'checks' | 'lateChanges'>>;
  close?: () => Promise<void>;
}

export interface Prompt {
  opening: Message[];
  tools: ToolDefinitions;
}

/** The model's side of a trial. */
export interface Player {
  ask: Ask;
  settings: JsonObject;
  limits: TrialLimits;
  harness?: Harness;
  /** Plays in place of the loop, unless it could not be found. */
  agent?: OutsideAgent | Fault;
  signal?: AbortSignal;
}

export type Exchange = Omit<Step, 'added' | 'results'>;
export type Ask = (request: ChatRequest, listener?: Listener) => Promise<Exchange>;

export interface TrialLimits {
  steps: number;
  outputTokens: number;
  /** Output tokens of the whole trial. */
  tokens?: number;
  seconds?: number;
  /** The context that a request really gets, where the server reports it. */
  context: number | null;
}

/** The one loop: ask the model, run its calls against the world, repeat until a named ending. */
export async function runTrial(world: World, { limits, ...player }: Player): Promise<Trace> {
  const settings = { ...world.settings, ...player.settings };
  const ask = world.intercept?.(player.ask) ?? player.ask;
  const steps: Step[] = [];
  const end = (ending: Ending): Trace => ({ settings, tools: world.tools, steps, ending });
  let messages: Message[] = [];
  let added = world.opening;
  for (let tokens = 0; ;) {
    const spent = budgetFault({ steps: steps.length, tokens }, limits);
    if (spent) return end(spent);
    messages = [...messages, ...added];
    const step: Step = { ...(await ask({ settings, tools: world.tools, messages })), added, results: [] };
    steps.push(step);
    tokens += outputOf(step.reply);
    const fault = faultOf(step, steps.length === 1, limits);
    if (fault) return end(fault);
    for (const call of world.isInert ? [] : step.reply.calls) step.results.push(await world.run(call));
    const next = world.next(steps);
    if (!Array.isArray(next)) return end(next);
    added = [...messagesAfter(step), ...next];
  }
}

/** Why a trial that has used this much gets no further reply, if that is so. */
export function budgetFault(
  used: { steps: number; tokens: number },
  { steps, tokens = Infinity }: TrialLimits,
): Fault | null {
  if (used.steps >= steps) return { cause: 'step-limit', message: `The model had not finished after ${steps} steps.` };
  if (used.tokens < tokens) return null;
  return { cause: 'token-limit', message: `The model had not finished after ${formatCount(used.tokens)} tokens.` };
}

/** Where the server does not count, four characters are taken for a token. */
export function outputOf({ tokens, text, reasoning, calls }: Reply): number {
  return tokens.output ?? Math.ceil((text + reasoning + calls.map((call) => call.arguments).join('')).length / 4);
}

/** The context is ours to get right for the first request; after that the model has filled it. */
export function faultOf({ fault, reply, settings }: Exchange, isFirst: boolean, limits: TrialLimits): Fault | null {
  const cap = Number(settings?.max_tokens ?? limits.outputTokens);
  if (fault?.cause === 'context-exceeded' && !isFirst) return { ...fault, cause: 'context-filled' };
  if (fault || reply.finishReason !== 'length') return fault;
  const [prompt, output] = [reply.tokens.prompt ?? 0, reply.tokens.output ?? 0];
  const context = settings?.max_tokens === null ? prompt + output : (limits.context ?? contextShownBy(prompt, output));
  if (context !== null && output < cap && prompt + output >= context - 1) {
    const message = `The reply was cut after ${formatCount(output)} tokens: the prompt took ${formatCount(prompt)} of a context of ${formatCount(context)}.`;
    return { cause: isFirst ? 'context-exceeded' : 'context-filled', message };
  }
  const isAllReasoning = reply.reasoning !== '' && reply.text === '' && reply.calls.length === 0;
  const subject = isAllReasoning ? 'The model was still reasoning when it' : 'The reply';
  return { cause: 'output-cap', message: `${subject} reached the cap of ${formatCount(cap)} tokens.` };
}

/** Where a server does not report its context, a reply that was cut at a round total of tokens shows it. */
function contextShownBy(prompt: number, output: number): number | null {
  const round = Math.round((prompt + output) / CONTEXT_STEP) * CONTEXT_STEP;
  return prompt > 0 && output > 0 && round > CONTEXT_STEP && Math.abs(prompt + output - round) <= 1 ? round : null;
}

/** The model's turn and its results, as the next request carries them. */
export function messagesAfter({ reply, results }: Pick<Step, 'reply' | 'results'>): Message[] {
  const turn: Message = {
    role: 'assistant',
    content: reply.text,
    ...(reply.reasoning && { reasoning_content: reply.reasoning }),
    tool_calls:
      reply.calls.length === 0
        ? undefined
        : reply.calls.map((call) => ({
            id: call.id,
            type: 'function',
            // Servers refuse a whole conversation over arguments in its history that are not JSON.
            function: {
              name: call.name,
              arguments: call.arguments.trim() && argumentsOf(call) ? call.arguments : '{}',
            },
          })),
  };
  return [turn, ...results.map(({ callId, content }): Message => ({ role: 'tool', tool_call_id: callId, content }))];
}

/** The messages that every kind of trial opens with. */
export function openingOf({ system, history, prompt }: Task, defaultSystem?: string): Message[] {
  const content = system ?? defaultSystem;
  return [...(content ? [{ role: 'system', content } as const] : []), ...history, { role: 'user', content: prompt }];
}
