import type { z } from 'zod';
import type { suiteSchema } from '#shared/suite';

/** What the reader of another tool's format gives. */
export interface Converted {
  suite: z.input<typeof suiteSchema>;
  /** Each case's `file:line`. */
  places: string[];
  /** Everything that was read, so that a change can be noticed. */
  files: string[];
}
