import { z } from 'zod';
import { jsonObjectSchema } from '#shared/json';
import { lenient } from '../../serving/wire.ts';

const text = lenient(z.string());
const number = lenient(z.number());
const count = lenient(z.int());
const object = lenient(jsonObjectSchema);
const metrics = lenient(z.record(z.string(), z.object({ value: number })));
const errorSchema = z.union([z.string(), z.object({ message: z.string() }).transform(({ message }) => message)]);

export const headerSchema = z.object({
  status: z.string().default('started'),
  eval: z.object({
    created: z.string(),
    task: z.string(),
    model: z.string(),
    eval_id: text,
    run_id: text,
    task_id: text,
    dataset: lenient(z.object({ name: text, sample_ids: lenient(z.array(z.unknown())) })),
    config: lenient(z.object({ epochs: count })),
    task_args: object,
    model_args: object,
    model_generate_config: object,
    metadata: lenient(z.object({ model: text, bakeoff: lenient(z.object({ domain: z.string() })) })),
    scorers: lenient(z.array(z.object({ name: z.string() }))),
  }),
  results: lenient(
    z.object({
      scores: lenient(z.array(z.object({ name: z.string(), scorer: text, reducer: text, metrics }))),
      // The shape of old logs.
      scorer: lenient(z.object({ name: z.string(), metrics })),
      metrics,
    }),
  ),
  error: lenient(errorSchema),
});

const partSchema = z.object({ type: z.string(), text, reasoning: text, summary: text, redacted: lenient(z.boolean()) });

const messageSchema = z.object({
  id: text,
  role: z.enum(['system', 'user', 'assistant', 'tool']),
  content: z.union([z.string(), z.array(partSchema)]).nullish(),
  source: text,
  tool_calls: z
    .array(z.object({ id: text, function: z.string(), arguments: z.unknown().optional(), parse_error: text }))
    .nullish(),
  tool_call_id: text,
  error: lenient(errorSchema),
});

const outputSchema = z.object({
  model: text,
  choices: lenient(z.array(z.object({ message: lenient(z.object({ id: text })), stop_reason: text }))),
  usage: lenient(
    z.object({
      input_tokens: count,
      output_tokens: count,
      input_tokens_cache_read: count,
      input_tokens_cache_write: count,
    }),
  ),
  time: number,
});

export const modelEventSchema = z.object({
  timestamp: text,
  tools: z.unknown().optional(),
  tool_choice: z.unknown().optional(),
  config: object,
  output: lenient(outputSchema),
  error: text,
  call: lenient(z.object({ response: z.unknown().optional() })),
});

const scoreSchema = z.object({
  value: z.unknown().optional(),
  answer: text,
  explanation: text,
  metadata: lenient(z.object({ bakeoff: z.unknown().optional() })),
});

export const sampleSchema = z.object({
  id: z.union([z.string(), z.number()]).transform(String),
  epoch: z.int().min(1).max(1000),
  input: z.union([z.string(), z.array(messageSchema)]).nullish(),
  target: lenient(z.union([z.string(), z.array(z.string())])),
  messages: z.array(messageSchema).nullish(),
  output: lenient(outputSchema),
  scores: z.record(z.string(), scoreSchema).nullish(),
  score: scoreSchema.nullish(),
  metadata: lenient(z.object({ bakeoff: lenient(z.object({ group: text, cause: text })) })),
  started_at: text,
  completed_at: text,
  error: errorSchema.nullish(),
  limit: lenient(z.object({ type: z.string() })),
});

export type Header = z.infer<typeof headerSchema>;
export type Sample = z.infer<typeof sampleSchema>;
export type LogMessage = z.infer<typeof messageSchema>;
export type ModelEvent = z.infer<typeof modelEventSchema>;

/** A time as Inspect writes it. */
export function timeOf(written: string | null | undefined): number | undefined {
  return Date.parse(written ?? '') || undefined;
}
