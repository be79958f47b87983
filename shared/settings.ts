import { z } from 'zod';

export const programNameSchema = z.enum(['llama-server', 'llama-swap']);
export type ProgramName = z.infer<typeof programNameSchema>;

export const settingsSchema = z.strictObject({
  /** Paths that win over what `bakeoff setup` installed and over PATH. */
  programs: z.partialRecord(programNameSchema, z.string()).default({}),
  modelFolders: z.array(z.string().min(1)).default([]),
});
export type Settings = z.infer<typeof settingsSchema>;
