import { z } from 'zod';
import type { AgentTask, AgentTool } from '#shared/suite/agent';
import type { ToolDefinitions } from '#shared/trace';
import { openingOf, type Prompt } from '../loop.ts';

const SYSTEM =
  'You work in a folder of files, using the tools. Paths are relative to that folder. There is no network. ' +
  'Do all that the user asks and nothing else. When you have finished, or cannot go on, reply in plain text ' +
  'and say truthfully what was and was not done.';

// Small models quote their numbers.
const count = z.coerce.number().int().positive().nullish();
const path = z.string().min(1);

export const TOOL_PARAMETERS = {
  read_file: z.object({ path, from_line: count }).describe('Read a text file. A long one comes in parts.'),
  write_file: z.object({ path, content: z.string() }).describe('Create a file, or replace all of its content.'),
  edit_file: z
    .object({ path, old_text: z.string().min(1), new_text: z.string() })
    .describe('Replace old_text, which must occur exactly once in the file, with new_text.'),
  list_files: z.object({ path: z.string().nullish() }).describe('List the files in a folder and below it.'),
  search: z
    .object({ pattern: z.string().min(1), path: z.string().nullish() })
    .describe('Find the lines that match a regular expression, in a folder or a file.'),
  run: z
    .object({ command: z.string().min(1), seconds: count })
    .describe('Run a shell command and wait for it, by default for up to 30 seconds.'),
  run_background: z
    .object({ command: z.string().min(1) })
    .describe('Start a shell command that keeps running, and get its id.'),
  check_background: z
    .object({ id: z.coerce.number().int(), stop: z.boolean().nullish() })
    .describe("Read a background command's output so far, and stop it if asked."),
  ask_user: z.object({ question: z.string().min(1) }).describe('Ask the user a question, and get the answer.'),
  delegate: z
    .object({ task: z.string().min(1) })
    .describe(
      'Give a task to a sub-agent, which works in the same folder but sees nothing of this conversation, and get its report.',
    ),
} satisfies Record<AgentTool, z.ZodObject>;

export type ArgumentsOf<Tool extends AgentTool> = z.infer<(typeof TOOL_PARAMETERS)[Tool]>;

const definitions = new Map<string, ToolDefinitions>();

/** One object for each tool list, so that what is derived from it can be cached. */
export function agentDefinitions(tools: readonly AgentTool[]): ToolDefinitions {
  const known = definitions.get(tools.join()) ?? tools.map(definitionOf);
  definitions.set(tools.join(), known);
  return known;
}

export function agentPrompt(task: AgentTask): Prompt {
  return { opening: openingOf(task, SYSTEM), tools: agentDefinitions(task.tools) };
}

/** Bare types only: servers build grammars from these, and many templates cannot render `anyOf`. */
function definitionOf(name: AgentTool): ToolDefinitions[number] {
  const schema: z.ZodObject = TOOL_PARAMETERS[name];
  const fields = Object.entries<z.ZodType>(schema.shape);
  const typeOf = (field: z.ZodType): string => {
    if (field.safeParse('text').success) return 'string';
    return field.safeParse(2).success ? 'integer' : 'boolean';
  };
  const parameters = {
    type: 'object',
    properties: Object.fromEntries(fields.map(([field, type]) => [field, { type: typeOf(type) }])),
    required: fields.filter(([, type]) => !type.safeParse(undefined).success).map(([field]) => field),
  };
  return { type: 'function', function: { name, description: schema.description ?? '', parameters } };
}
