import { z } from 'zod';
import { groupBy } from '#shared/collections';
import { jsonObjectSchema } from '#shared/json';
import { emptyReply, type Message, type Step, toolDefinitionsSchema, type ToolResult, type Trace } from '#shared/trace';
import { messagesAfter } from '../trial/loop.ts';
import { fileWithin, readHarborJson } from './files.ts';

const partSchema = z.object({ type: z.string(), text: z.string().nullish() });
const contentSchema = z
  .union([z.string(), z.array(partSchema)])
  .nullish()
  .transform((content) =>
    Array.isArray(content) ? content.map(({ type, text }) => text ?? `[${type}]`).join('\n') : (content ?? ''),
  );
const list = <Item extends z.ZodType>(item: Item): z.ZodType<z.output<Item>[]> =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
const count = z.int().min(0).nullable().default(null);

const observedSchema = z.object({
  source_call_id: z.string().nullish(),
  content: contentSchema,
  subagent_trajectory_ref: list(
    z.object({ trajectory_id: z.string().nullish(), trajectory_path: z.string().nullish() }),
  ),
  extra: jsonObjectSchema.nullish(),
});

const stepSchema = z.object({
  source: z.enum(['system', 'user', 'agent']),
  timestamp: z.string().nullish(),
  model_name: z.string().nullish(),
  message: contentSchema,
  reasoning_content: z.string().nullish(),
  tool_calls: list(z.object({ tool_call_id: z.string(), function_name: z.string(), arguments: jsonObjectSchema })),
  observation: z.object({ results: list(observedSchema) }).nullish(),
  metrics: z.object({ prompt_tokens: count, completion_tokens: count, cached_tokens: count }).nullish(),
  is_copied_context: z.boolean().nullish(),
});

const trajectorySchema = z.object({
  agent: z.object({ tool_definitions: toolDefinitionsSchema.catch([]) }),
  steps: z.array(stepSchema),
  continued_trajectory_ref: z.string().nullish(),
  subagent_trajectories: list(z.object({ trajectory_id: z.string(), steps: z.array(stepSchema) })),
});

type Written = z.infer<typeof stepSchema>;
type Observed = z.infer<typeof observedSchema>;
type Trajectory = z.infer<typeof trajectorySchema>;

/** The ATIF trajectory in an agent's folder, with the files that continue it. Null if the agent wrote none. */
export function readTrajectory(trial: string, agentFolder: string): Pick<Trace, 'tools' | 'steps'> | null {
  const opened = new Set<string>();
  const open = (name: string | null | undefined): Trajectory | null => {
    const file = name && fileWithin(trial, agentFolder, name);
    if (!file || opened.has(file)) return null;
    opened.add(file);
    return readHarborJson(file, trajectorySchema);
  };
  const parts: Trajectory[] = [];
  for (let part = open('trajectory.json'); part; part = open(part.continued_trajectory_ref)) parts.push(part);
  if (!parts[0]) return null;

  const embedded = new Map(parts.flatMap((part) => part.subagent_trajectories.map((sub) => [sub.trajectory_id, sub])));
  const subStepsOf = ({ subagent_trajectory_ref: references }: Observed): Step[] =>
    references.flatMap(({ trajectory_id: id, trajectory_path: path }) => {
      const helper = embedded.get(id ?? '') ?? open(path);
      embedded.delete(id ?? '');
      return stepsOf(helper?.steps ?? [], () => []);
    });
  const written = parts.flatMap(({ steps }, index) => steps.filter((step) => index === 0 || !step.is_copied_context));
  return { tools: parts[0].agent.tool_definitions, steps: stepsOf(written, subStepsOf) };
}

function stepsOf(written: readonly Written[], subStepsOf: (observed: Observed) => Step[]): Step[] {
  const resultOf = (callId: string, observed: readonly Observed[]): ToolResult => {
    const subSteps = observed.flatMap(subStepsOf);
    const content = observed.map((each) => each.content).join('\n');
    const isError = observed.some(({ extra }) => extra?.is_error === true);
    return { callId, content, isError, changes: [], ...(subSteps.length > 0 && { subSteps }) };
  };
  const steps: Step[] = [];
  let added: Message[] = [];
  for (const each of written) {
    const observed = each.observation?.results ?? [];
    const isTurn = each.source === 'agent' && !each.is_copied_context;
    if (isTurn) {
      const step = { ...exchangeOf(each), added, results: resultsOf(each, observed, resultOf) };
      steps.push(step);
      added = messagesAfter(step);
    } else added.push({ role: each.source === 'agent' ? 'assistant' : each.source, content: each.message });
    if (isTurn && each.tool_calls.length > 0) continue;
    const answer = resultOf('', observed);
    if (answer.content) added.push({ role: 'user', content: answer.content });
    if (answer.subSteps) steps.at(-1)?.results.push(answer);
  }
  return steps;
}

/** A terminal agent sends several commands and sees one screen, which names none of them. It goes with the last. */
function resultsOf(
  { tool_calls: calls }: Written,
  observed: readonly Observed[],
  resultOf: (callId: string, observed: readonly Observed[]) => ToolResult,
): ToolResult[] {
  const places = new Map(calls.map((call, index) => [call.tool_call_id, index]));
  const byCall = groupBy(observed, ({ source_call_id: id }) => places.get(id ?? '') ?? calls.length - 1);
  return observed.length === 0 ? [] : calls.map((call, index) => resultOf(call.tool_call_id, byCall.get(index) ?? []));
}

function exchangeOf(written: Written): Omit<Step, 'added' | 'results'> {
  const {
    prompt_tokens: prompt = null,
    cached_tokens: cached = null,
    completion_tokens: output = null,
  } = written.metrics ?? {};
  return {
    startedAt: Date.parse(written.timestamp ?? '') || 0,
    reply: {
      ...emptyReply(),
      text: written.message,
      reasoning: written.reasoning_content ?? '',
      model: written.model_name ?? null,
      tokens: { prompt, cached, output },
      calls: written.tool_calls.map((call) => ({
        id: call.tool_call_id,
        name: call.function_name,
        arguments: JSON.stringify(call.arguments),
      })),
    },
    response: { status: null, body: '' },
    fault: null,
    retries: [],
    concurrency: 0,
  };
}
