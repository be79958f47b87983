import { type Document, visit } from 'yaml';
import { z } from 'zod';
import { jsonObjectSchema } from '#shared/json';
import { parseYaml } from '../../../files/documents.ts';
import { readText } from '../../../files/read-text.ts';
import { floatOf, textOf } from '../../../scoring/python/values.ts';

const LIMIT_MIB = 16;

const text = z
  .unknown()
  .refine((value) => value != null, 'Missing. Add it.')
  .transform(textOf);
const inventorySchema = z.object({
  areas: z.array(z.object({ id: text, name: text })).default([]),
  entities: z
    .array(
      z.object({
        entity_id: text,
        name: text,
        area: z.unknown().optional(),
        state: z.unknown().default('unknown'),
        attributes: jsonObjectSchema.nullish(),
      }),
    )
    .default([]),
});

/** The benchmark reads YAML 1.1 in Python, where a bare `on` is true and 20.0 is not 20. */
function readAsPython(document: Document): void {
  visit(document, {
    Scalar(key, node) {
      const source = node.source ?? '';
      if (key === 'key' || node.type !== 'PLAIN') return;
      if (/^(yes|Yes|YES|no|No|NO|on|On|ON|off|Off|OFF)$/.test(source)) node.value = /^(yes|on)$/i.test(source);
      else if (typeof node.value === 'number' && source.includes('.')) node.value = floatOf(node.value);
    },
  });
}

/** The entities of these files, as the benchmark's prompt lists them. */
export function describeInventory(files: readonly string[]): string {
  const parts = files.map((file) => parseYaml(readText(file, LIMIT_MIB), file, inventorySchema, readAsPython).value);
  const areaNames = new Map(parts.flatMap(({ areas }) => areas).map(({ id, name }) => [id, name]));
  return parts
    .flatMap(({ entities }) => entities)
    .flatMap(({ entity_id: id, name, area, state, attributes }) => {
      const areaName = area == null ? undefined : areaNames.get(textOf(area));
      const details = Object.entries(attributes ?? {}).map(
        ([key, value]) => `    ${key}:${value === null ? '' : ` ${textOf(value)}`}`,
      );
      return [
        `${id}:`,
        `  names: ${name}`,
        `  state: '${textOf(state)}'`,
        ...(areaName === undefined ? [] : [`  areas: ${areaName}`]),
        ...(details.length > 0 ? ['  attributes:', ...details] : []),
      ];
    })
    .join('\n');
}
