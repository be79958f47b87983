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

/** Gives any part of a sample with the long texts that Inspect moved to its attachments put back. */
export function attachmentResolver(sample: JsonObject): (part: unknown) => unknown {
  const { attachments, transcript } = storesSchema.parse(sample);
  const known = new Map(Object.entries(attachments ?? transcript?.content ?? {}));
  const resolve = (value: unknown): unknown => {
    if (typeof value === 'string') return known.get(/^(?:attachment|tc):\/\/(\w+)$/.exec(value)?.[1] ?? '') ?? value;
    if (Array.isArray(value)) return value.map(resolve);
    if (!isJsonObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, resolve(inner)]));
  };
  return resolve;
}

/** A sample's requests to the model as they are written, with pooled messages and attachments left where they are. */
export function writtenModelEvents(sample: JsonObject): unknown[] {
  const { events, transcript } = storesSchema.parse(sample);
  return (events ?? transcript?.events ?? []).filter((event) => isJsonObject(event) && event.event === 'model');
}

/** A sample's requests to the model, each whole: pooled messages and attachments are put back as it is reached. */
export function* modelEvents(sample: JsonObject): Generator {
  const stores = storesSchema.parse(sample);
  const messages = stores.events_data?.messages ?? stores.message_pool ?? [];
  const calls = stores.events_data?.calls ?? stores.call_pool ?? [];
  const expand = (refs: [number, number][], pool: unknown[]): unknown[] =>
    refs.flatMap(([from, to]) => pool.slice(from, to));
  const resolve = attachmentResolver(sample);
  for (const written of writtenModelEvents(sample)) {
    const event = modelEventSchema.safeParse(written).data;
    if (!event) continue;
    const { input_refs: refs, call } = event;
    const request = call?.call_refs && {
      ...call.request,
      [call.call_key ?? 'messages']: expand(call.call_refs, calls),
    };
    yield resolve({
      ...event,
      ...(refs && { input: expand(refs, messages) }),
      ...(request && { call: { ...call, request } }),
    });
  }
}
