import { z } from 'zod';
import { jsonObjectSchema, tryParseJson } from '#shared/json';
import { InputError, messageOf, OperationError } from '../../errors.ts';
import { isTooDeepToParse, MAX_DEPTH, TOO_DEEP } from '../../files/nesting.ts';
import { readText } from '../../files/read-text.ts';
import { validate } from '../../files/validate.ts';
import { send, withoutKey } from '../../serving/http.ts';

const LIMIT_MIB = 64;
const PATIENCE_MS = 30_000;

/** States do not say which room a device is in. Rendering a template does, and changes nothing. */
const ROOMS_TEMPLATE =
  '[{% for area in areas() %}' +
  '{{ {"name": area_name(area), "floor": floor_name(area), "entities": area_entities(area)} | to_json }}' +
  '{{ "" if loop.last else "," }}{% endfor %}]';

const statesSchema = z.array(
  z.object({ entity_id: z.string(), state: z.string(), attributes: jsonObjectSchema.default({}) }),
);
const roomsSchema = z.array(z.object({ name: z.string(), floor: z.string().nullish(), entities: z.array(z.string()) }));

export interface Home {
  states: z.infer<typeof statesSchema>;
  /** Null where they could not be had. */
  rooms: z.infer<typeof roomsSchema> | null;
}

export type HomeSource = { url: string; token: string } | { states: string };

export async function readHome(source: HomeSource): Promise<Home> {
  if ('states' in source) return { states: statesIn(readText(source.states, LIMIT_MIB), source.states), rooms: null };
  const root = rootOf(source.url);
  const token = source.token.trim();
  if (!/^[!-~]+$/.test(token))
    throw new InputError('The token is empty, or has a space or line break in it. Copy it again.');
  const { status, text } = await ask(`${root}/api/states`, token);
  if (status === 401 || status === 403) {
    throw new InputError(
      `${root} refused the token. Make a long-lived access token under Security in your Home Assistant profile.`,
    );
  }
  if (status !== 200)
    throw new OperationError(
      `${root}/api/states answered with status ${status}. Give the address at which Home Assistant itself opens.`,
    );
  const states = statesIn(text, `${root}/api/states`);
  const rooms = await ask(`${root}/api/template`, token, { template: ROOMS_TEMPLATE });
  return { states, rooms: roomsSchema.safeParse(tryParseJson(rooms.text)).data ?? null };
}

/** The text is never quoted, since it may hold secrets. */
function statesIn(text: string, place: string): Home['states'] {
  if (isTooDeepToParse(text, MAX_DEPTH)) throw new InputError(`${place}: ${TOO_DEEP}`);
  const parsed = tryParseJson(text);
  if (!Array.isArray(parsed))
    throw new InputError(
      `${place} is not a JSON list. It should be the whole reply of Home Assistant's /api/states, and nothing else.`,
    );
  return validate(statesSchema, parsed, () => place);
}

/** Home Assistant is always at the root of its address, so a dashboard's path can go. */
function rootOf(written: string): string {
  const url = URL.parse(/^\s*\w+:\/\//.test(written) ? written : `http://${written.trim()}`);
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url.origin;
  throw new InputError('Write a plain address for Home Assistant, such as http://homeassistant.local:8123.');
}

/** Redirects are not followed, so the token goes to the named host alone. */
async function ask(url: string, token: string, body?: object): Promise<{ status: number; text: string }> {
  try {
    const response = await send(url, token, body, AbortSignal.timeout(PATIENCE_MS));
    const chunks: Buffer[] = [];
    let bytes = 0;
    for await (const chunk of response.body as AsyncIterable<Buffer>) {
      bytes += chunk.length;
      if (bytes > LIMIT_MIB * 2 ** 20) throw new Error(`its reply is over the limit of ${LIMIT_MIB} MiB`);
      chunks.push(chunk);
    }
    return { status: response.statusCode, text: withoutKey(Buffer.concat(chunks).toString(), token) };
  } catch (error) {
    throw new OperationError(`${url} cannot be read: ${withoutKey(messageOf(error), token)}`);
  }
}
