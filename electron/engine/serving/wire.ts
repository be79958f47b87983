import { z } from 'zod';

/** A field that is missing or of an odd type reads as absent: servers differ, and none of that is the model's doing. */
export function lenient<Schema extends z.ZodType>(schema: Schema): z.ZodCatch<z.ZodOptional<z.ZodNullable<Schema>>> {
  return schema.nullish().catch(undefined);
}

const count = lenient(z.int().min(0));
const functionSchema = z.object({ name: lenient(z.string()), arguments: z.unknown().optional() });

const callDeltaSchema = z.object({
  index: lenient(z.coerce.number()),
  id: lenient(z.union([z.string(), z.number().transform(String)])),
  function: lenient(functionSchema),
  ...functionSchema.shape,
});

const deltaSchema = z.object({
  content: lenient(z.union([z.string(), z.array(z.object({ text: lenient(z.string()) }))])),
  refusal: lenient(z.string()),
  reasoning_content: lenient(z.string()),
  reasoning: lenient(z.string()),
  tool_calls: lenient(z.array(callDeltaSchema)),
  function_call: lenient(functionSchema),
});

/** One frame of a stream, or a whole reply from a server that does not stream. */
export const frameSchema = z.object({
  error: z.unknown().optional(),
  object: lenient(z.string()),
  model: lenient(z.string()),
  choices: lenient(
    z.array(
      z.object({ delta: lenient(deltaSchema), message: lenient(deltaSchema), finish_reason: lenient(z.string()) }),
    ),
  ),
  usage: lenient(
    z.object({
      prompt_tokens: count,
      completion_tokens: count,
      prompt_tokens_details: lenient(z.object({ cached_tokens: count })),
    }),
  ),
  timings: lenient(
    z.object({
      cache_n: count,
      prompt_n: count,
      prompt_ms: lenient(z.number()),
      predicted_n: count,
      predicted_ms: lenient(z.number()),
    }),
  ),
});

export type Frame = z.infer<typeof frameSchema>;
export type CallDelta = z.infer<typeof callDeltaSchema>;
