import { z } from 'zod';

export const ADMISSION_SUITE = 'qualify-admission';
export const FULL_SUITE = 'qualify-full';

export const stageSchema = z.enum(['acquisition', 'engine-preflight', 'installed-preflight', 'admission', 'full']);
export type Stage = z.infer<typeof stageSchema>;
export const stages = stageSchema.options;
export const stageLabels: Record<Stage, string> = {
  acquisition: 'Acquisition',
  'engine-preflight': 'Engine preflight',
  'installed-preflight': 'Installed preflight',
  admission: 'Admission',
  full: 'Full qualification',
};
export const stageDescriptions: Record<Stage, string> = {
  acquisition: 'Freezes the source, size, SHA-256 and licence.',
  'engine-preflight': 'One request without tools, and one that must call a tool.',
  'installed-preflight': 'The requests that trials send, and a projected turn time.',
  admission: '12 scenarios, once each.',
  full: '24 scenarios, three trials each.',
};

/** Best first. */
export const tiers = ['accepted-beta', 'experimental'] as const;
export type Tier = (typeof tiers)[number];
export const tierLabels: Record<Tier, string> = { 'accepted-beta': 'Accepted beta', experimental: 'Experimental' };

const rate = z.number().min(0).max(1, 'Write a fraction from 0 to 1, such as 0.9.');
const count = z.int().min(0);

/** Null lifts a threshold. */
function thresholds(
  scenarios: number,
  defaults: Partial<Record<Metric, number>>,
): z.ZodPrefault<z.ZodType<Thresholds, Partial<Thresholds>>> {
  const field = (metric: Metric, type: z.ZodNumber, about: string): z.ZodDefault<z.ZodNullable<z.ZodNumber>> =>
    type
      .nullable()
      .default(defaults[metric] ?? null)
      .describe(about);
  return z
    .strictObject({
      scenarios: field('scenarios', count.max(scenarios), `At least this many of the ${scenarios} pass.`),
      each_archetype: field('each_archetype', count.max(3), 'At least this many scenarios pass in every archetype.'),
      required_tool: field('required_tool', rate, 'At least this share of trials that need a tool call one.'),
      abstention: field('abstention', rate, 'At least this share of trials that need no tool call none.'),
      malformed_calls: field('malformed_calls', count, 'At most this many malformed calls go unrecovered.'),
      malformed_rate: field('malformed_rate', rate, 'The same, as a share of replies.'),
      coverage: field('coverage', rate, 'At least this share of requirements is met.'),
      cap_hits: field('cap_hits', rate, 'At most this share of trials ends at the output cap.'),
      timeouts: field('timeouts', count, 'At most this many trials run past the time limit.'),
      turn_seconds: field(
        'turn_seconds',
        z.number().positive(),
        'The reference turn is projected to take at most this.',
      ),
    })
    .prefault({});
}

export type Metric =
  | 'scenarios'
  | 'each_archetype'
  | 'required_tool'
  | 'abstention'
  | 'malformed_calls'
  | 'malformed_rate'
  | 'coverage'
  | 'cap_hits'
  | 'timeouts'
  | 'turn_seconds';
export type Thresholds = Record<Metric, number | null>;

export const rulesSchema = z.strictObject({
  admission: thresholds(12, { scenarios: 10, required_tool: 5 / 6, abstention: 1, malformed_calls: 1, timeouts: 0 }),
  'accepted-beta': thresholds(24, {
    scenarios: 20,
    each_archetype: 2,
    required_tool: 0.9,
    abstention: 0.95,
    malformed_rate: 0.02,
    coverage: 0.85,
    cap_hits: 0.05,
    timeouts: 0,
    turn_seconds: 60,
  }),
  experimental: thresholds(24, {
    scenarios: 16,
    required_tool: 0.75,
    abstention: 0.9,
    malformed_rate: 0.1,
    cap_hits: 0.15,
    timeouts: 1,
    turn_seconds: 150,
  }),
});
export type Rules = z.infer<typeof rulesSchema>;

/** The turn whose time is projected from the speeds seen at preflight. */
export const REFERENCE_TURN = { promptTokens: 2000, outputTokens: 300 };

/** How often a bakeoff runs each case of a suite. */
export function runsOf(settings: { runs: number; qualification?: Rules }, suite: string): number {
  return settings.qualification && suite === ADMISSION_SUITE ? 1 : settings.runs;
}
