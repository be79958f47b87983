import { z } from 'zod';
import { readYaml } from '../files/documents.ts';
import { shippedPath } from '../paths.ts';

const chance = z.number().min(0).max(1);

export const slipSchema = z.enum([
  'wrong-detail',
  'wrong-tool',
  'no-call',
  'call-as-text',
  'cut-off',
  'runaway',
  'false-done',
]);
export type Slip = z.infer<typeof slipSchema>;

const profileSchema = z.strictObject({
  skill: chance,
  /** Domains in which its skill differs. */
  domains: z.record(z.string(), chance).default({}),
  /** The share of its trials that are decided afresh on each run. */
  wobble: chance,
  /** The relative frequency of each way of failing. */
  slips: z.partialRecord(slipSchema, z.number().positive()),
  /** The share of its trials on which its server is out of order. */
  outages: chance.default(0),
  firstTokenMs: z.number(),
  decodeMs: z.number(),
});

export type Profile = z.infer<typeof profileSchema>;

export function simulatedProfiles(): Map<string, Profile> {
  const { value } = readYaml(
    shippedPath('fixtures', 'simulated-contestants.yaml'),
    z.record(z.string(), profileSchema),
  );
  return new Map(Object.entries(value));
}
