import { z } from 'zod';
import { formatCount, formatMebibytes, formatTimeLeft } from './format.ts';
import type { MemoryReading } from './hardware.ts';
import { type CacheType, cacheTypeSchema } from './memory-prediction.ts';

export const calibrationOptionsSchema = z.object({
  headroomMiB: z.int().min(0).default(1024),
  /** Stands in for a smaller card. The headroom comes out of it too. */
  memoryLimitMiB: z.int().positive().nullable().default(null),
  skipFill: z.boolean().default(false),
});
export type CalibrationOptions = z.infer<typeof calibrationOptionsSchema>;

export const MOST_CALIBRATED = 200;

export const calibrationRequestSchema = calibrationOptionsSchema.extend({
  paths: z.array(z.string()).max(MOST_CALIBRATED),
  cacheType: cacheTypeSchema.default('f16'),
  args: z.array(z.string()).default([]),
});
export type CalibrationRequest = z.infer<typeof calibrationRequestSchema>;

const VERDICTS = {
  fits: 'fits',
  'over-budget': 'leaves too little headroom',
  'out-of-memory': 'ran out of memory while loading',
  capped: 'was capped at the trained length',
  shrunk: 'was shrunk by the server',
  spilled: 'spilled out of VRAM',
  'failed-at-depth': 'loaded, then failed on a full prompt',
  hung: 'loaded, then hung on a full prompt',
} as const;
export type ProbeVerdict = keyof typeof VERDICTS;

/** One load. Memory is null where the server never became ready. */
const probeSchema = z.object({
  context: z.int(),
  /** The context that the server said it gave. */
  given: z.int().nullable(),
  verdict: z.enum(Object.keys(VERDICTS) as ProbeVerdict[]),
  loadedMiB: z.number().nullable(),
  /** The peak, the fill included. */
  usedMiB: z.number().nullable(),
  isFilled: z.boolean(),
  detail: z.string().nullable(),
});
export type Probe = z.infer<typeof probeSchema>;

export const calibrationSchema = z.object({
  name: z.string(),
  path: z.string(),
  /** For a llama-swap entry: its config, and how many ways its `-c` is split. */
  entry: z.object({ config: z.string(), slots: z.int() }).optional(),
  /** Tokens for one slot; 0 where not even the smallest context fits. */
  ceiling: z.int(),
  limit: z.enum(['memory', 'trained']),
  loads: z.int(),
  /** No nearly full prompt was run at the ceiling. */
  loadOnly: z.boolean(),
  predicted: z.int(),
  usedMiB: z.number().nullable(),
  budgetMiB: z.number(),
  memorySource: z.enum(['nvidia', 'system']),
  /** Measured between loads where there were two, else predicted. */
  mebibytesPerToken: z.number(),
  /** What a smaller cache type is predicted to reach, where that is more. */
  withSmallerCache: z.array(z.object({ cacheType: cacheTypeSchema, ceiling: z.int() })),
  probes: z.array(probeSchema),
  options: calibrationOptionsSchema,
  args: z.array(z.string()),
  base: z.string(),
  program: z.string(),
  /** It was measured with a program other than Bakeoff's llama-server. */
  isOwnProgram: z.boolean(),
  /** It holds only while these stay the same. */
  basis: z.object({ weights: z.string(), build: z.string(), flags: z.array(z.string()), hardware: z.string() }),
  measuredAt: z.number(),
});
export type Calibration = z.infer<typeof calibrationSchema>;

export interface StoredCalibration extends Calibration {
  id: number;
  /** What has changed since it was measured. Empty while it is fresh. */
  stale: (keyof Calibration['basis'])[];
}

export type Activity =
  | { doing: 'hashing' }
  | { doing: 'loading'; context: number }
  | { doing: 'filling'; context: number; done: number; total: number; etaMs: number | null };

export interface CandidateProgress {
  name: string;
  path: string;
  probes: Probe[];
  activity: Activity | null;
  calibration: Calibration | null;
  /** Why it could not be calibrated. */
  problem: string | null;
}

export interface ModelForecast extends Pick<Calibration, 'name' | 'path' | 'ceiling' | 'limit' | 'withSmallerCache'> {
  curve: { context: number; usedMiB: number }[];
}

export interface CalibrationProgress {
  request: CalibrationRequest;
  /** As it stood before the first load. */
  forecast: { memory: MemoryReading; budgetMiB: number; models: ModelForecast[] };
  candidates: CandidateProgress[];
}

/** System memory always keeps this much free, whatever the headroom. */
export const SYSTEM_RESERVE_MIB = 512;
/** A desktop takes less VRAM than this. */
const DESKTOP_MIB = 2048;

/** What one server may hold. */
export function budgetOf(memory: MemoryReading, { headroomMiB, memoryLimitMiB }: CalibrationOptions): number {
  const reserve = memory.source === 'system' ? Math.max(headroomMiB, SYSTEM_RESERVE_MIB) : headroomMiB;
  return Math.max(0, Math.min(memory.freeMiB - reserve, (memoryLimitMiB ?? Infinity) - headroomMiB));
}

/** What a person should know about the memory before measuring in it. */
export function describeMemory({ source, usedMiB, note }: MemoryReading): string | null {
  if (source === 'system' || usedMiB < DESKTOP_MIB) return note;
  const held = `Other programs hold ${formatMebibytes(usedMiB)} of VRAM, which lowers every ceiling.`;
  return note ? `${note} ${held}` : held;
}

/** f16 is llama-server's default, so it needs no flag. */
export function withCacheType(cacheType: CacheType, args: readonly string[]): string[] {
  return cacheType === 'f16' ? [...args] : ['-ctk', cacheType, '-ctv', cacheType, ...args];
}

/** Slots of `context` tokens that the measured memory has room for. */
export function slotsAllowed(calibration: Calibration, context: number): number {
  const { ceiling, limit, budgetMiB, usedMiB, mebibytesPerToken } = calibration;
  const spareMiB = limit === 'trained' ? budgetMiB - (usedMiB ?? budgetMiB) : 0;
  return Math.max(1, Math.floor((ceiling + (spareMiB > 0 ? spareMiB / mebibytesPerToken : 0)) / context));
}

/** The most, up to `wanted`, that each of `slots` can have at once. */
export function contextOfEach(calibration: Calibration, wanted: number, slots: number): number {
  const context = Math.min(wanted, calibration.ceiling);
  const cells = Math.max(calibration.ceiling, context * slotsAllowed(calibration, context));
  return Math.min(context, Math.max(256, Math.floor(cells / slots / 256) * 256));
}

/** What was named for calibration: a file, or `CONFIG#MODEL`. */
export function referenceOf({ name, path, entry }: Pick<Calibration, 'name' | 'path' | 'entry'>): string {
  return entry ? `${entry.config}#${name}` : path;
}

export const BOUNDS = { memory: 'memory', trained: 'training' } as const;

export function describeProbe({ context, verdict, usedMiB, detail }: Probe): string {
  const used = usedMiB === null ? '' : ` (${formatMebibytes(usedMiB)})`;
  return `${formatCount(context)} ${VERDICTS[verdict]}${used}.${detail ? ` ${detail}` : ''}`;
}

export function describeActivity(activity: Activity): string {
  if (activity.doing === 'hashing') return 'Hashing the weights';
  if (activity.doing === 'loading') return `Loading at ${formatCount(activity.context)}`;
  const { done, total, etaMs } = activity;
  const eta = etaMs === null ? '' : `, about ${formatTimeLeft(etaMs)} left`;
  return `Filling: ${formatCount(done)} of ${formatCount(total)} tokens${eta}`;
}

export function describeSmallerCaches({ withSmallerCache }: Pick<Calibration, 'withSmallerCache'>): string | null {
  const gains = withSmallerCache.map(({ cacheType, ceiling }) => `about ${formatCount(ceiling)} with ${cacheType}`);
  return gains.length > 0 ? `A quantised cache would reach ${gains.join(', or ')}.` : null;
}
