import { z } from 'zod';

/** What stands between the model and a case. Every aid is off unless it is set. */
export const harnessSchema = z
  .strictObject({
    command: z
      .array(
        z
          .union([z.string(), z.number()], { error: 'Write text here. A placeholder needs quotes, as in "{prompt}".' })
          .transform(String)
          .pipe(z.string()),
        {
          error: 'Write a list, one argument to an item, such as [my-agent, --task, "{prompt}"].',
        },
      )
      .min(1)
      .describe('Your own agent, run in the workspace. {prompt} stands for the task.'),
    mounts: z.array(z.string().min(1)).describe('More files and folders that `command` may read.'),
    env: z
      .record(
        z.string().regex(/^[A-Za-z_]\w*$/),
        z.union([z.string(), z.number(), z.boolean()]).transform(String).pipe(z.string()),
      )
      .describe('More environment variables for `command`.'),
    system: z.string().describe("Replaces the system prompt. {{system}} stands for the case's own."),
    layout: z
      .enum(['merged', 'no-system'])
      .describe('Join all system messages into a leading one, or put them in the first user message.'),
    tool_descriptions: z.record(z.string(), z.string()).describe('New descriptions, by tool name.'),
    extract_calls: z.boolean().describe('Run calls that were written as text.'),
    max_tokens: z.int().positive().describe("The cap on one reply, in place of sampling's."),
    tool_output_chars: z.int().min(200).max(1_000_000).describe("The cap on an agent tool's output. Default: 8000."),
    retry_cut_off: z.boolean().describe('Ask once more, with four times the cap, when a call is cut off.'),
    check_before_finishing: z.boolean().describe('Have an agent check its work once before its reply is taken.'),
    trim_context: z.boolean().describe('Drop old tool results when the context is nearly full.'),
    persistent_shell: z.boolean().describe("Keep the folder and variables between an agent's commands."),
    escalate_after: z
      .int()
      .positive()
      .describe('Work without reasoning, and reason after this many failed steps in a row.'),
  })
  .partial();

export type Harness = z.infer<typeof harnessSchema>;
export type HarnessInput = z.input<typeof harnessSchema>;

/** In a command, such an argument may name a file of this machine. Any other is the workspace's affair. */
export function isMachinePath(argument: string): boolean {
  return /^(\.{0,2}|~)\//.test(argument);
}

/** A harness with no path of this machine in it. What those paths hold is known by the agent's hash. */
export function portableHarness({ command, mounts: _mounts, env, ...rest }: Harness): Harness {
  const portable = (text: string): string => (isMachinePath(text) ? text.replace(/[^:]*\//g, '') : text);
  return {
    ...rest,
    ...(command && { command: command.map(portable) }),
    ...(env && { env: Object.fromEntries(Object.entries(env).map(([name, value]) => [name, portable(value)])) }),
  };
}
