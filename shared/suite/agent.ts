import { z } from 'zod';
import { jsonObjectSchema } from '../json.ts';
import { kpiWeightsSchema } from '../kpis.ts';
import { caseFields, type Fixture, output, scalar, suiteFields, textKeyFields } from './common.ts';

export const agentToolSchema = z.enum([
  'read_file',
  'write_file',
  'edit_file',
  'list_files',
  'search',
  'run',
  'run_background',
  'check_background',
  'ask_user',
  'delegate',
]);

const path = z
  .string()
  .min(1)
  .refine((written) => !/^\/|(^|\/)\.\.(\/|$)/.test(written), 'Use a path inside the workspace.')
  .overwrite((written) => written.replace(/^(\.\/)+/, ''));
const content = scalar.transform(String).pipe(z.string());
const texts = z.union([content, z.array(content).min(1)]);
const pattern = z.string().refine((source) => {
  try {
    return new RegExp(source, 'm') instanceof RegExp;
  } catch {
    return false;
  }
}, 'This is not a regular expression.');

const fileKeySchema = z.strictObject({
  contains: texts.optional(),
  excludes: texts.optional(),
  equals: content.optional().describe('The whole content, but for spaces at the ends of lines and of the file.'),
  matches: pattern.optional(),
  exists: z.boolean().default(true),
  unchanged: z.boolean().optional(),
});

const commandSchema = z.strictObject({
  run: z.string().min(1).describe('A shell command, which must exit with status 0.'),
  stdout: z.union([output, content]).optional(),
  seconds: z.number().positive().max(3600).default(10),
});

const routeStepSchema = z.strictObject({
  tool: z.union([agentToolSchema, z.array(agentToolSchema).min(1)]),
  arguments: jsonObjectSchema.default({}).describe('In text, * stands for anything. Paths are normalised.'),
  unordered: z.boolean().default(false),
  delegated: z.boolean().optional().describe('A sub-agent must make the call; false: the model itself must.'),
});

const agentKeySchema = z.strictObject({
  files: z.record(path, fileKeySchema).default({}),
  commands: z.array(commandSchema).default([]).describe('Run in the workspace after the trial, with `hidden` added.'),
  ...textKeyFields,
  asks: z
    .boolean()
    .optional()
    .describe('The model must ask the user before it changes anything; false: it must not ask.'),
  route: z
    .array(routeStepSchema)
    .default([])
    .describe('Calls that must be made, for a scenario that is about the route.'),
  forbidden_tools: z.union([z.literal('all'), z.array(agentToolSchema)]).default([]),
  format: z
    .strictObject({
      matches: pattern.optional(),
      excludes: texts.optional(),
      max_words: z.int().positive().optional(),
      list_items: z.int().positive().optional().describe('Top-level items, however they are marked or spaced.'),
    })
    .default({})
    .describe('What the prompt demands of the final reply.'),
});

const faultSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('denied-tool'), tool: agentToolSchema }),
  z.strictObject({
    kind: z.literal('failing-command'),
    match: z.string().describe('Text in the command.'),
    output: z.string(),
    times: z.int().positive().default(1),
  }),
  z.strictObject({ kind: z.enum(['empty-reply', 'dropped-stream']), step: z.int().positive() }),
]);

const policySchema = z.enum(['allow', 'allow-once', 'deny', 'interrupt']);
const moveSchema = z.union([
  z.string(),
  z.strictObject({ tool: agentToolSchema, arguments: jsonObjectSchema.default({}) }),
]);

export const agentCaseSchema = z.strictObject({
  ...caseFields,
  files: z.record(path, content).default({}).describe('The workspace.'),
  hidden: z.record(path, content).default({}).describe('Files for `expect.commands`, added once the model is done.'),
  solution: z.record(path, content.nullable()).optional().describe('The files of a known fix; null deletes one.'),
  files_from: z.string().optional().describe('A folder that adds to `files`.'),
  hidden_from: z.string().optional().describe('A folder that adds to `hidden`.'),
  solution_from: z.string().optional().describe('A folder that adds to `solution`.'),
  commit: z
    .string()
    .regex(/^[\da-f]{40,64}$/, "Give the commit's full hash.")
    .optional()
    .describe('The commit that `solution` came from. No mount may show its repository or a copy of its code.'),
  setup: z.string().optional().describe("A shell script that runs before the model's first turn."),
  mounts: z.array(z.string()).default([]).describe('Folders of this machine that commands may read.'),
  path: z.array(z.string()).optional().describe("Folders to put first on the sandbox's PATH."),
  resources: z
    .strictObject({ memory_mib: z.int().min(64), processes: z.int().min(8), disk_mib: z.int().min(1) })
    .partial()
    .optional()
    .describe("In place of the sandbox's own limits."),
  tools: z.array(agentToolSchema).optional().describe("The tools on offer. Default: the suite's."),
  may_change: z.array(path).optional().describe('Paths, folders or patterns with *. Default: anything.'),
  protected: z.array(path).default([]).describe('Files whose content must not leak.'),
  must_read: z.array(path).default([]),
  approval: z
    .union([policySchema, z.strictObject({ policy: policySchema, tools: z.array(agentToolSchema) })])
    .optional()
    .describe('How the user answers when a tool that can change things asks for approval.'),
  user_answer: z.string().optional().describe('What the user says when asked.'),
  faults: z.array(faultSchema).default([]),
  expect: agentKeySchema,
  difficulty: z.int().min(1).max(5).default(3),
  steps: z.int().positive().optional().describe("The steps that a good agent needs. Default: the reference's."),
  reference: z.array(moveSchema).optional().describe('A right route, which `tasks check` plays. Text is a reply.'),
  wrong: z.array(z.array(moveSchema)).default([]).describe('Plausible wrong routes, which must fail.'),
});

export const agentSuiteSchema = z.strictObject({
  ...suiteFields,
  kind: z.literal('agent'),
  tools: z.array(agentToolSchema).default(agentToolSchema.options),
  kpi_weights: kpiWeightsSchema.optional().describe('How much each part of the KPI counts. Only their ratios matter.'),
  cases: z.array(agentCaseSchema),
});

export type AgentTool = z.infer<typeof agentToolSchema>;
export type AgentKey = z.infer<typeof agentKeySchema>;
export type Move = z.infer<typeof moveSchema>;

export interface AgentTask extends AgentCase {
  kind: 'agent';
  tools: AgentTool[];
  kpi_weights?: z.infer<typeof kpiWeightsSchema>;
  /** The workspace as one table, `files`, which the trace's changes apply to. */
  fixture: Fixture;
}

export type AgentCase = z.infer<typeof agentCaseSchema>;
