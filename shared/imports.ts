import { z } from 'zod';
import { plural } from './format.ts';

export const importOptionsSchema = z.object({
  /** For logs whose own model name identifies nothing. */
  model: z.string().trim().min(1).max(200).optional(),
  scorer: z.string().min(1).optional(),
  fullMarks: z.number().positive().optional(),
});

export const importProgressSchema = z.object({ doing: z.string(), fraction: z.number() });

export const importReportSchema = z.object({
  /** Every bakeoff that holds what was given, with what it gained. */
  bakeoffs: z.array(z.object({ id: z.string(), name: z.string(), trials: z.int(), tags: z.int() })),
  /** What was left out or assumed. */
  notes: z.array(z.string()),
});

/** Where one log of another harness went, and what it said of itself. */
export const importedLogSchema = z.object({
  file: z.string(),
  status: z.string(),
  contestant: z.string(),
  suite: z.string(),
  /** Hashes of its model settings, its task and data set, and its task's arguments. */
  setup: z.string(),
  task: z.string(),
  taskArguments: z.string(),
  firstRun: z.int(),
  runs: z.int(),
  scorer: z.string().nullable(),
  metrics: z.array(z.object({ scorer: z.string(), name: z.string(), value: z.number() })),
  passed: z.int(),
  measured: z.int(),
});

export type ImportOptions = z.infer<typeof importOptionsSchema>;
export type ImportProgress = z.infer<typeof importProgressSchema>;
export type ImportReport = z.infer<typeof importReportSchema>;
export type ImportedLog = z.infer<typeof importedLogSchema>;

export function describeGain({ name, trials, tags }: ImportReport['bakeoffs'][number]): string {
  const gains = [trials > 0 && plural(trials, 'trial'), tags > 0 && plural(tags, 'tag')].filter(Boolean);
  return gains.length > 0 ? `Imported ${gains.join(' and ')} into "${name}".` : `"${name}" has no new trials or tags.`;
}
