import { formatList, shorten } from '#shared/format';
import type { JsonObject } from '#shared/json';
import type { AgentTool } from '#shared/suite/agent';
import { argumentsOf, type ToolCall } from '#shared/trace';
import { TOOL_PARAMETERS } from './prompt.ts';

/** A call that is fit to run, or an error that says what arrived and what was missing. */
export function readCall(
  call: ToolCall,
  offered: readonly AgentTool[],
): { tool: AgentTool; args: JsonObject } | { error: string } {
  const tool = offered.find((name) => name === call.name);
  if (!tool) return { error: `There is no tool named "${call.name}". The tools are ${formatList(offered)}.` };
  const args = argumentsOf(call);
  if (!args) return { error: `The arguments must be a JSON object. What arrived was: ${shorten(call.arguments, 300)}` };
  const parsed = TOOL_PARAMETERS[tool].safeParse(args);
  if (parsed.success) return { tool, args: parsed.data };
  const faults = parsed.error.issues.map(({ path: [field], message }) =>
    args[String(field)] === undefined
      ? `"${String(field)}" is missing`
      : `"${String(field)}" is not usable (${message})`,
  );
  const arrived = formatList(Object.keys(args).map((field) => `"${field}"`)) || 'no arguments';
  return { error: `${tool} got ${shorten(arrived, 300)}, but ${formatList(faults)}. Nothing was done.` };
}
