import { z } from 'zod';

/** Memory figures are null where the driver gives none, as on machines with unified memory. */
const gpuSchema = z.object({
  index: z.number(),
  uuid: z.string(),
  name: z.string(),
  driver: z.string(),
  totalMiB: z.number().nullable(),
  usedMiB: z.number().nullable(),
  freeMiB: z.number().nullable(),
});
export type Gpu = z.infer<typeof gpuSchema>;

/** The memory that models load into, summed over the visible GPUs. A driver reserves some, so used + free < total. */
export const memoryReadingSchema = z.object({
  source: z.enum(['nvidia', 'system']),
  totalMiB: z.number(),
  usedMiB: z.number(),
  freeMiB: z.number(),
  gpus: z.array(gpuSchema),
  /** What a person should know about these figures, such as why they are system memory. */
  note: z.string().nullable(),
});
export type MemoryReading = z.infer<typeof memoryReadingSchema>;

/** What a contestant's server held at one moment. */
export interface MemorySample {
  at: number;
  usedMiB: number;
}

export interface GpuProcess {
  pid: number;
  name: string;
  /** Null on Windows, whose driver does not count memory by process. */
  usedMiB: number | null;
}

/** The machine as reports show it. Reports get shared, so nothing here names the host, the user or one card. */
export const hardwareSchema = z.object({
  gpus: z.array(gpuSchema.pick({ name: true, totalMiB: true })),
  driver: z.string().nullable(),
  cpu: z.string(),
  cores: z.number(),
  memoryMiB: z.number(),
  os: z.string(),
});
export type Hardware = z.infer<typeof hardwareSchema>;
