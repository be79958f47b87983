import { z } from 'zod';
import type { Suite } from '#shared/suite';
import { type Key, keySchema } from '#shared/suite/tool-call';
import { readYaml } from '../files/documents.ts';
import { shippedPath } from '../paths.ts';

const PLANTED_SUITE = 'planted-faults';
const repliesSchema = z.record(z.string(), z.strictObject({ by: z.array(z.string()), does: keySchema }));

/** What a simulated contestant does in place of the key, by case. Null for any suite but the demo's planted faults. */
export function plantedReplies(name: string, suite: Suite): Map<string, Key> | null {
  if (suite.name !== PLANTED_SUITE) return null;
  const { value } = readYaml(shippedPath('fixtures', PLANTED_SUITE, 'replies.yaml'), repliesSchema);
  return new Map(Object.entries(value).flatMap(([id, { by, does }]) => (by.includes(name) ? [[id, does]] : [])));
}
