import { readFileSync } from 'node:fs';
import { z } from 'zod';
import type { Suite } from '#shared/suite';
import { shippedPath } from '../paths.ts';

/** Parsing every built-in suite takes half a second, so the build writes down what lists of them show. */
export const OUTLINES_FILE = 'dist/suites.json';

const outlineSchema = z.object({
  name: z.string(),
  kind: z.enum(['tool-call', 'code', 'agent', 'harbor']),
  domain: z.string(),
  description: z.string(),
  cases: z.int(),
});

export type Outline = z.infer<typeof outlineSchema>;

export function outlineOf({ name, kind, domain, description, cases }: Suite): Outline {
  return { name, kind, domain, description, cases: cases.length };
}

export function builtInOutlines(): Outline[] {
  return z.array(outlineSchema).parse(JSON.parse(readFileSync(shippedPath(OUTLINES_FILE), 'utf8')));
}
