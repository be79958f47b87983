import { z } from 'zod';
import { isJsonObject, type JsonObject, jsonObjectSchema } from '#shared/json';

const list = z.array(z.unknown()).optional().catch(undefined);
const texts = z.record(z.string(), z.string()).optional().catch(undefined);
const ranges = z
  .array(z.tuple([z.int(), z.int()]))
  .optional()
  .catch(undefined);

/** Where logs of different ages keep these. */
const storesSchema = z.object({
  events: list,
  attachments: texts,
  transcript: z.object({ events: list, content: texts }).optional().catch(undefined),
  events_data: z.object({ messages: list, calls: list }).optional().catch(undefined),
  message_pool: list,
  call_pool: list,
});

const modelEventSchema = z.looseObject({
  event: z.literal('model'),
  input_refs: ranges,
  call: z
    .looseObject({ request: jsonObjectSchema, call_refs: ranges, call_key: z.string().nullish() })
    .optional()
    .catch(undefined),
});

interface SampleParts {
  /** Its requests to the model as they are written, with pooled messages and attachments left where they are. */
  modelEvents: unknown[];
  messagePool: unknown[];
  callPool: unknown[];
  /** Gives any part with the long texts that Inspect moved to its attachments put back. */
  resolve: (part: unknown) => unknown;
}

export function partsOf(sample: JsonObject): SampleParts {
  const { events, attachments, transcript, events_data: pools, ...older } = storesSchema.parse(sample);
  const known = new Map(Object.entries(attachments ?? transcript?.content ?? {}));
  const resolve = (value: unknown): unknown => {
    if (typeof value === 'string') return known.get(/^(?:attachment|tc):\/\/(\w+)$/.exec(value)?.[1] ?? '') ?? value;
    if (Array.isArray(value)) return value.map(resolve);
    if (!isJsonObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, resolve(inner)]));
  };
  return {
    modelEvents: (events ?? transcript?.events ?? []).filter((event) => isJsonObject(event) && event.event === 'model'),
    messagePool: pools?.messages ?? older.message_pool ?? [],
    callPool: pools?.calls ?? older.call_pool ?? [],
    resolve,
  };
}

/** A sample's requests to the model, each whole: pooled messages and attachments are put back as it is reached. */
export function* modelEvents(sample: JsonObject): Generator {
  const { resolve, messagePool, callPool, ...parts } = partsOf(sample);
  const expand = (refs: [number, number][], pool: unknown[]): unknown[] =>
    refs.flatMap(([from, to]) => pool.slice(from, to));
  for (const written of parts.modelEvents) {
    const event = modelEventSchema.safeParse(written).data;
    if (!event) continue;
    const { input_refs: refs, call } = event;
    const request = call?.call_refs && {
      ...call.request,
      [call.call_key ?? 'messages']: expand(call.call_refs, callPool),
    };
    yield resolve({
      ...event,
      ...(refs && { input: expand(refs, messagePool) }),
      ...(request && { call: { ...call, request } }),
    });
  }
}
