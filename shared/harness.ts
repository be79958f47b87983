import { z } from 'zod';

/** What stands between the model and a case. Every aid is off unless it is set. */
export const harnessSchema = z
  .strictObject({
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
