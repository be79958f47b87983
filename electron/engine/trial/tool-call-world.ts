import { shorten } from '#shared/format';
import { scoringOf } from '#shared/suite/scoring';
import { keysOf, type Tool, type ToolCallTask } from '#shared/suite/tool-call';
import { argumentsOf, type Ending, type Step, type ToolCall, type ToolDefinitions } from '#shared/trace';
import { compareCalls, isLookup, madeCalls } from '../scoring/compare-calls.ts';
import { runFixtureTool, toolError, type ToolOutcome } from './fixture-tools.ts';
import { openingOf, type World } from './loop.ts';

const definitions = new WeakMap<Tool[], ToolDefinitions>();

/** One object for each tool list, so that what is derived from it can be cached. */
function definitionsOf(tools: Tool[]): ToolDefinitions {
  const known =
    definitions.get(tools) ??
    tools.map(({ name, description, parameters }) => ({
      type: 'function' as const,
      function: { name, description, parameters },
    }));
  definitions.set(tools, known);
  return known;
}

export function toolCallWorld(task: ToolCallTask): World {
  let { fixture } = task;
  const dispatch = (call: ToolCall): ToolOutcome => {
    const tool = task.tools.find(({ name }) => name === call.name);
    const args = argumentsOf(call);
    if (!tool) return toolError(`There is no tool named "${call.name}".`, fixture);
    return args ? runFixtureTool(tool, args, fixture) : toolError('The arguments are not a JSON object.', fixture);
  };
  return {
    opening: openingOf(task),
    tools: definitionsOf(task.tools),
    isInert: scoringOf(task).requests === 'one',
    settings: task.tool_choice && { tool_choice: task.tool_choice },
    run(call) {
      const { value, isError, changes, fixture: after } = dispatch(call);
      fixture = after;
      return { callId: call.id, content: typeof value === 'string' ? value : JSON.stringify(value), isError, changes };
    },
    next: (steps) => toolCallEnding(task, steps) ?? [],
  };
}

function toolCallEnding(task: ToolCallTask, steps: readonly Step[]): Ending | null {
  const calls = steps.at(-1)?.reply.calls ?? [];
  if (calls.length === 0) return 'answered';
  if (scoringOf(task).requests === 'one') return 'calls-made';
  const malformed = calls.find((call) => !argumentsOf(call));
  if (malformed) {
    const message = malformed.name
      ? `The arguments of ${malformed.name} are not a JSON object: ${shorten(malformed.arguments, 200)}`
      : 'A call has no name.';
    return { cause: 'malformed-call', message };
  }
  const made = madeCalls(task, steps);
  const actions = made.filter((call) => !isLookup(task, call.name)).length;
  let mayGoOn = false;
  for (const key of keysOf(task)) {
    const isMet = key.any_call || compareCalls(task, key.calls, made).isMet;
    const needsText = (key.calls.length === 0 && !key.any_call) || key.answer !== undefined || key.reply !== undefined;
    if (isMet && !needsText) return 'calls-made';
    const wanted = key.calls.filter((call) => !isLookup(task, call.name)).length;
    mayGoOn ||= isMet || actions === 0 || actions < wanted;
  }
  return mayGoOn ? null : 'calls-made';
}
