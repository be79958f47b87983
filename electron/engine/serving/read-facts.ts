import { win32 } from 'node:path';
import { z } from 'zod';
import { samplersSchema } from '#shared/bakeoff-file';
import { formatList } from '#shared/format';
import type { JsonObject } from '#shared/json';
import { fingerprint } from '../hash.ts';
import { connectionFault } from './chat.ts';
import { type Endpoint, probe } from './http.ts';
import { type ServerFacts, ServerLost } from './server.ts';
import { lenient } from './wire.ts';

// Behind llama-swap or a router, asking about a model loads it.
const LOAD_LIMIT_MS = 15 * 60_000;
const LISTING_LIMIT_MS = 20_000;
const size = lenient(z.int().positive());

const propsSchema = z.object({
  default_generation_settings: lenient(z.object({ n_ctx: size, params: lenient(z.record(z.string(), z.unknown())) })),
  total_slots: size,
  model_path: lenient(z.string()),
  chat_template: lenient(z.string()),
  chat_template_caps: lenient(z.object({ supports_tools: lenient(z.boolean()) })),
  build_info: lenient(z.string()),
});

const modelsSchema = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      root: lenient(z.string()),
      max_model_len: size,
      meta: lenient(z.object({ n_params: size, size })),
    }),
  ),
});

/** Asks a running server what it is. Whatever it does not report is null; only silence is an error. */
export async function readFacts(
  endpoint: Endpoint,
  wanted: string | undefined,
  signal: AbortSignal,
): Promise<ServerFacts> {
  const listing = await probe(endpoint, 'models', modelsSchema, { signal, limitMs: LISTING_LIMIT_MS }).catch(
    (error: unknown) => {
      signal.throwIfAborted();
      const fault = connectionFault(error);
      if (fault.cause === 'server-unreachable') throw new ServerLost(fault);
      return null;
    },
  );
  const models = listing?.value?.data ?? [];
  if (!wanted && models.length > 1) {
    const names = formatList(
      models.slice(0, 12).map(({ id }) => id),
      'or',
    );
    throw new ServerLost({
      cause: 'request-rejected',
      message: `The server has several models. Set \`model\` to ${names}.`,
    });
  }
  // A server with one model answers to any name, so what it lists is what counts.
  const listed = models.length === 1 ? models[0] : models.find(({ id }) => id === wanted);
  const model = wanted ?? listed?.id ?? null;

  const readProps = async (route: string, limitMs?: number): Promise<z.infer<typeof propsSchema> | null> => {
    const props = (await probe(endpoint, route, propsSchema, { signal, limitMs }).catch(() => null))?.value;
    return props?.default_generation_settings?.n_ctx ? props : null;
  };
  const props =
    (await readProps('/props')) ??
    (model ? await readProps(`/props?model=${encodeURIComponent(model)}`, LOAD_LIMIT_MS) : null);
  signal.throwIfAborted();

  const file = props?.model_path ?? listed?.root ?? listed?.id;
  const reported = [
    file && win32.basename(file),
    listed?.meta?.n_params && `${listed.meta.n_params} parameters`,
    listed?.meta?.size && `${listed.meta.size} bytes`,
  ];
  return {
    kind: 'endpoint',
    sha256: null,
    address: endpoint.url,
    model,
    reported: reported.filter(Boolean).join(', ') || null,
    build: props?.build_info ?? null,
    args: [],
    template: props?.chat_template ? fingerprint(props.chat_template) : null,
    context: props?.default_generation_settings?.n_ctx ?? listed?.max_model_len ?? null,
    gpuLayers: null,
    sampling: samplersIn(props?.default_generation_settings?.params ?? {}),
    slots: props?.total_slots ?? null,
    // /props does not tell a shared pool from split ones.
    maySharePool: (props?.total_slots ?? 1) > 1,
    rendersTools: props?.chat_template_caps?.supports_tools ?? null,
  };
}

/** The server reports 32-bit floats, such as 0.800000011920929 for 0.8. */
function samplersIn(params: JsonObject): JsonObject {
  const known = Object.entries(samplersSchema.shape).filter(
    ([name, schema]) => name in params && schema.safeParse(params[name]).success,
  );
  const tidy = (value: unknown): unknown =>
    typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(6)) : value;
  return Object.fromEntries(known.map(([name]) => [name, tidy(params[name])]));
}
