import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { jsonObjectSchema } from '#shared/json';
import { InputError } from '../../../errors.ts';
import { readNdjson } from '../../../files/documents.ts';
import { parseKeepingFloats } from '../../../scoring/python/values.ts';

/** In the order that the benchmark lists them. It ignores files for any other. */
const DOMAINS =
  'binary_sensor climate cover fan lawn_mower light lock media_player sensor switch todo vacuum valve weather'.split(
    ' ',
  );

export const ASSEMBLED = /-test-cases\.ndjson$/i;

const callsSchema = z.array(
  z.object({ name: z.string(), arguments: jsonObjectSchema.nullish().transform((given) => given ?? {}) }),
);

const caseSchema = z.object({
  id: z.string(),
  utterance: z.string(),
  expected_tool_calls: callsSchema,
  expected_response_type: z.string(),
  inventory_tier: z.string(),
  alternative_expected_tool_calls: z
    .array(
      z.preprocess(
        (written) => (Array.isArray(written) ? { tool_calls: written } : written),
        z.object({ tool_calls: callsSchema.default([]), quality: z.string().default('acceptable') }),
      ),
    )
    .nullish(),
  metadata: z
    .object({
      intent_type: z.string().optional().catch(undefined),
      complexity: z.string().optional().catch(undefined),
      notes: z.string().optional().catch(undefined),
      target_entities: z.array(z.string()).optional().catch(undefined),
    })
    .nullish(),
});

export type HaCase = z.infer<typeof caseSchema> & { place: string };

export interface Tier {
  cases: HaCase[];
  inventoryFiles: string[];
  caseFiles: string[];
}

function readCases(file: string): HaCase[] {
  const { value, locate } = readNdjson(file, caseSchema, undefined, parseKeepingFloats);
  return value.map((each, index) => ({ ...each, place: locate([index]) }));
}

/** A case file that the benchmark's assembler wrote, with the inventory beside it. */
export function readAssembled(file: string): Tier {
  if (!ASSEMBLED.test(file)) {
    throw new InputError(
      `${file} is not an assembled case file. Name the clone's folder, or a file such as small-test-cases.ndjson.`,
    );
  }
  const inventory = join(dirname(file), basename(file).replace(ASSEMBLED, '-ha-entities.yaml'));
  if (!existsSync(inventory)) throw new InputError(`There is no ${inventory}. Put the inventory next to its cases.`);
  return { cases: readCases(file), inventoryFiles: [inventory], caseFiles: [file] };
}

/** Where a clone, or its data folder, keeps a tier: a folder of source files, or else an assembled file. */
export function findTier(folder: string, tier: string): string | undefined {
  const places = [join('test_cases', tier), `${tier}-test-cases.ndjson`];
  return places
    .flatMap((place) => [join(folder, 'test_data', place), join(folder, place)])
    .find((path) => existsSync(path));
}

/** Puts a tier together from the files of each domain, in the order of the benchmark's own assembler. */
export function assemble(caseFolder: string): Tier {
  const inventories = join(caseFolder, '..', '..', 'inventories', basename(caseFolder));
  const domains = DOMAINS.filter((domain) => existsSync(join(inventories, `${domain}.yaml`)));
  if (domains.length === 0)
    throw new InputError(`${inventories} has no entities, such as light.yaml. Restore it from the benchmark.`);
  // A copy made on macOS may have a `._` file of metadata beside each real one.
  const names = readdirSync(caseFolder)
    .filter((name) => /^[^.].*\.ndjson$/.test(name))
    .sort();
  const byFile = new Map(names.map((name) => [name, readCases(join(caseFolder, name))]));
  const isShared = (each: HaCase): boolean => each.inventory_tier === 'all';
  const ownOf = (domain: string): HaCase[] =>
    (byFile.get(`${domain}_test_cases.ndjson`) ?? []).filter((each) => !isShared(each));
  const hasTargets = ({ metadata }: HaCase): boolean =>
    (metadata?.target_entities ?? []).every((id) => !id.includes('.') || domains.includes(id.split('.')[0] ?? ''));
  const ordered = [
    ...domains.flatMap(ownOf),
    ...ownOf('cross_domain').filter(hasTargets),
    ...[...byFile.values()].flat().filter(isShared),
  ];
  const cases = new Map<string, HaCase>();
  for (const each of ordered) if (!cases.has(each.id)) cases.set(each.id, each);
  return {
    cases: [...cases.values()],
    inventoryFiles: ['areas', ...domains].map((name) => join(inventories, `${name}.yaml`)),
    caseFiles: [caseFolder, ...names.map((name) => join(caseFolder, name))],
  };
}
