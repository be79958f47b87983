import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { type JsonObject, jsonObjectSchema } from '#shared/json';
import { InputError } from '../../../errors.ts';
import { readLog } from '../../../exchange/inspect/read-log.ts';
import { modelEvents } from '../../../exchange/inspect/sample-parts.ts';
import { readYaml } from '../../../files/documents.ts';
import { validate } from '../../../files/validate.ts';
import { shippedPath } from '../../../paths.ts';
import { PythonSource } from './python-source.ts';

const PACKAGE = join('src', 'ha_voice_bench');
/** The order in which Inspect sends a schema's keys. A chat template prints them as they come. */
const KEY_ORDER = ['type', 'format', 'description', 'default', 'enum', 'items', 'anyOf'];

const toolsSchema = z
  .array(
    z.object({
      name: z.string(),
      description: z.string(),
      parameters: z
        .object({
          properties: z.record(z.string(), jsonObjectSchema).default({}),
          required: z.array(z.string()).default([]),
        })
        .prefault({})
        .transform(({ properties, required }) => ({
          type: 'object',
          properties: Object.fromEntries(Object.entries(properties).map(([name, schema]) => [name, inOrder(schema)])),
          required,
          additionalProperties: false,
        })),
    }),
  )
  .min(1);

const wordingSchema = z.object({ opening: z.string(), closing: z.string(), tools: toolsSchema });

/** The system prompt on either side of the entities, and the tools. */
export type Wording = z.infer<typeof wordingSchema> & { files: string[] };

const requestSchema = z.object({
  input: z.tuple([z.object({ role: z.literal('system'), content: z.string() })], z.unknown()),
  tools: z.array(z.unknown()).min(1),
});

function inOrder(schema: JsonObject): JsonObject {
  const rank = (key: string): number => (KEY_ORDER.includes(key) ? KEY_ORDER.indexOf(key) : KEY_ORDER.length);
  return Object.fromEntries(Object.entries(schema).sort(([a], [b]) => rank(a) - rank(b)));
}

export function hasSource(folder: string): boolean {
  return existsSync(join(folder, PACKAGE));
}

/** The benchmark's own text, from a clone of it or from an Inspect log that it wrote. */
export function readWording(path: string): Wording {
  return statSync(path).isDirectory() ? fromClone(path) : fromLog(path);
}

/** The same tools and parameters, in Bakeoff's words. */
export function standInWording(): Wording {
  return { ...readYaml(shippedPath('fixtures', 'ha-voice-wording.yaml'), wordingSchema).value, files: [] };
}

function fromClone(folder: string): Wording {
  if (!hasSource(folder))
    throw new InputError(
      `${folder} has no ${PACKAGE}. Set \`wording\` to a clone of the benchmark, or to one of its Inspect logs.`,
    );
  const [promptFile, toolsFile] = [join(folder, PACKAGE, 'prompt.py'), join(folder, PACKAGE, 'tools.py')];
  const prompt = new PythonSource(promptFile);
  const instructions = prompt.constant('DEFAULT_INSTRUCTIONS');
  const heading = prompt.after(/\bDEFAULT_INSTRUCTIONS,\s*"",/, 'the heading of the entities');
  const clock = prompt.after(/\.append\((?=f".*\{FIXED_TIME\})/, 'the line that gives the time');
  return {
    opening: validate(z.array(z.string()), [instructions, '', heading], () => promptFile).join('\n'),
    closing: validate(z.string(), clock, () => promptFile),
    tools: validate(toolsSchema, new PythonSource(toolsFile).constant('ALL_TOOLS'), () => toolsFile),
    files: [promptFile, toolsFile],
  };
}

function fromLog(path: string): Wording {
  for (const part of readLog(path)) {
    for (const event of 'sample' in part ? modelEvents(part.sample) : []) {
      const { input, tools } = requestSchema.safeParse(event).data ?? {};
      const system = input?.[0].content ?? '';
      const entities = system.search(/\n\w+\.\w+:\n {2}names: /);
      if (entities === -1) continue;
      const [opening, closing] = [system.slice(0, entities), system.slice(system.lastIndexOf('\n') + 1)];
      return { ...validate(wordingSchema, { opening, closing, tools }, () => path), files: [path] };
    }
  }
  throw new InputError(
    `${path} holds no request of the Home Assistant voice benchmark. Name a log that the benchmark wrote.`,
  );
}
