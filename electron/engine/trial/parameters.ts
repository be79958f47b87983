import { z } from 'zod';
import type { Tool } from '#shared/suite/tool-call';

const propertySchema = z
  .object({
    default: z.unknown().optional(),
    type: z.unknown().optional(),
    items: z.unknown().optional(),
    properties: z.unknown().optional(),
    anyOf: z.unknown().optional(),
    oneOf: z.unknown().optional(),
    uniqueItems: z.boolean().optional(),
    enum: z.array(z.unknown()).optional(),
  })
  .catch({ default: undefined });

const parametersSchema = z.object({
  properties: z.record(z.string(), propertySchema).catch({}),
  required: z.array(z.string()).catch([]),
  additionalProperties: z.unknown().optional(),
});

type Parameters = z.infer<typeof parametersSchema>;
const parsed = new WeakMap<Tool, Parameters>();

/** The parts of a tool's JSON Schema that worlds and scoring act on. */
export function parametersOf(tool: Tool): Parameters {
  const parameters = parsed.get(tool) ?? parametersSchema.parse(tool.parameters);
  parsed.set(tool, parameters);
  return parameters;
}
