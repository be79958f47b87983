import { z } from 'zod';
import { formatDuration, formatMebibytes, plural } from './format.ts';

const weight = z.number().min(0).max(1000);

export const kpiWeightsSchema = z
  .strictObject({
    correctness: weight.default(0.5),
    efficiency: weight.default(0.3),
    robustness: weight.default(0.1),
    adherence: weight.default(0.1),
  })
  .refine((weights) => Object.values(weights).some((each) => each > 0), 'Give at least one part a weight above 0.');

export const kpiParts = kpiWeightsSchema.keyof().options;
export type KpiPart = (typeof kpiParts)[number];

/** How well one agent trial went. The score and its parts run from 0 to 100. */
export const kpisSchema = z.object({
  score: z.number(),
  correctness: z.number(),
  efficiency: z.number(),
  robustness: z.number(),
  adherence: z.number(),
  difficulty: z.int(),
  /** Without those that an injected fault took. */
  steps: z.int(),
  expectedSteps: z.int().nullable(),
  calls: z.int(),
  wasted: z.int(),
  redundant: z.int(),
  recoveries: z.int(),
  isHardStop: z.boolean(),
  /** Of the commands that the model ran. Null where it ran none, or the sandbox does not say. */
  cpuMs: z.number().nullable(),
  peakMemoryMiB: z.number().nullable(),
});

export type Kpis = z.infer<typeof kpisSchema>;

export function describeUsage({ cpuMs, peakMemoryMiB }: Pick<Kpis, 'cpuMs' | 'peakMemoryMiB'>): string {
  const cpu = cpuMs === null ? [] : [`${formatDuration(cpuMs)} of CPU`];
  return [...cpu, ...(peakMemoryMiB === null ? [] : [`${formatMebibytes(peakMemoryMiB)} at the peak`])].join(', ');
}

/** Each part with what lies behind it. */
export function describeKpis(kpis: Kpis): [label: string, value: string][] {
  const { steps, expectedSteps, calls, wasted, redundant, recoveries, isHardStop } = kpis;
  const pace = plural(steps, 'step') + (expectedSteps === null ? '' : ` for ${expectedSteps} expected`);
  const reasons: Record<KpiPart, string> = {
    correctness: '',
    efficiency: ` (${pace}; ${plural(calls, 'call')}, ${wasted} wasted, ${redundant} redundant)`,
    robustness: ` (${isHardStop ? 'a hard stop' : plural(recoveries, 'recovery', 'recoveries')})`,
    adherence: '',
  };
  const lines: [string, string][] = [
    ['score', `${Math.round(kpis.score)} of 100, at difficulty ${kpis.difficulty}`],
    ...kpiParts.map((part): [string, string] => [part, Math.round(kpis[part]) + reasons[part]]),
    ['commands', describeUsage(kpis)],
  ];
  return lines.filter(([, value]) => value !== '');
}
