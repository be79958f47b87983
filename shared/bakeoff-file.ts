import { z } from 'zod';
import { harnessSchema } from './harness.ts';
import { jsonObjectSchema } from './json.ts';
import { rulesSchema } from './qualification/rules.ts';
import { suiteReferenceSchema } from './suite-reference.ts';

const name = z
  .union([z.string().trim().min(1).max(200), z.number()])
  .transform(String)
  .pipe(z.string());
const fraction = z.number().min(0).max(1);
const tokens = z
  .int()
  .positive()
  .max(2 ** 24);

/** The samplers that llama-server reports. All are sent with every request, so none can change unseen. */
export const samplersSchema = z
  .object({
    temperature: z.number().min(0),
    top_k: z.int(),
    top_p: fraction,
    min_p: fraction,
    typical_p: z.number(),
    top_n_sigma: z.number(),
    repeat_penalty: z.number(),
    repeat_last_n: z.int(),
    presence_penalty: z.number(),
    frequency_penalty: z.number(),
    dry_multiplier: z.number(),
    dry_base: z.number(),
    dry_allowed_length: z.int(),
    dry_penalty_last_n: z.int(),
    xtc_probability: fraction,
    xtc_threshold: z.number(),
    dynatemp_range: z.number(),
    dynatemp_exponent: z.number(),
    mirostat: z.int(),
    mirostat_tau: z.number(),
    mirostat_eta: z.number(),
    samplers: z.array(z.string()),
  })
  .partial();

const samplingSchema = z.strictObject({
  ...samplersSchema.shape,
  max_tokens: tokens.optional().describe('The cap on one reply. Default: 8192.'),
  seed: z.int().min(0).optional().describe("Shifts every trial's seed. Each repeat still has its own."),
  repetition_penalty: z.number().optional(),
  logit_bias: z.record(z.string(), z.union([z.number(), z.boolean()])).optional(),
  stop: z.array(z.string()).optional(),
});

const limitsSchema = z.strictObject({
  steps: z.int().positive().max(10_000).default(50).describe('Requests in one trial.'),
  tokens: z
    .int()
    .positive()
    .optional()
    .describe('Output tokens after which a trial gets no more replies. Default: no limit.'),
  seconds: z.number().positive().max(86_400).optional().describe("Time for one trial's requests. Default: no limit."),
});

const reasoningSchema = z.union([z.enum(['on', 'off']), z.boolean().transform((isOn) => (isOn ? 'on' : 'off'))]);

const contestantSchema = z.strictObject({
  name,
  gguf: z.string().min(1).optional().describe('A model file, which Bakeoff serves with llama-server.'),
  url: z.string().trim().min(1).optional().describe('An OpenAI-compatible server, such as http://127.0.0.1:8080/v1.'),
  llama_swap: z
    .string()
    .min(1)
    .optional()
    .describe('A llama-swap config. Bakeoff starts llama-swap, unless `url` names a running one.'),
  simulated: z.string().optional().describe('A built-in simulated contestant. No model runs.'),
  model: name.optional().describe('The model to ask for, where the server has several.'),
  api_key_env: z.string().optional().describe('The environment variable that holds the key.'),
  host: name.optional().describe("The machine behind `url`, where the address hides it, as an SSH tunnel's does."),
  context: tokens.optional().describe("Tokens for each request. Default: the bakeoff's."),
  args: z
    .array(z.union([z.string(), z.number()]).transform(String).pipe(z.string()))
    .default([])
    .describe('More llama-server arguments, one to an item.'),
  sampling: samplingSchema.default({}),
  reasoning: reasoningSchema.optional().describe("Default: the model's own."),
  extra_body: jsonObjectSchema.default({}).describe('More request fields, sent as they are.'),
  harness: harnessSchema.default({}),
  profile: name.optional().describe('A name for its harness, which `profiles` sets.'),
});

export const weightingSchema = z.union([z.enum(['equal', 'pooled']), z.record(z.string(), z.number().min(0))]);
export const concurrencySchema = z.union([z.literal('auto'), z.int().min(1).max(1024)], {
  error: 'Use "auto" or a whole number from 1 to 1024.',
});

export const bakeoffFileSchema = z.strictObject({
  $schema: z.string().optional(),
  name: name.optional().describe("Default: the file's name."),
  runs: z.int().min(1).max(10_000).default(3),
  concurrency: concurrencySchema.default('auto'),
  context: tokens
    .optional()
    .describe('Default: the fair context of calibrated models, else enough for the longest case plus the output cap.'),
  weighting: weightingSchema
    .default('equal')
    .describe('The headline: equal domains, pooled trials, or domain weights.'),
  sampling: samplingSchema.default({}),
  limits: limitsSchema.prefault({}),
  profiles: z
    .record(z.string().min(1), harnessSchema.nullable())
    .default({})
    .describe('Harnesses by name. Each contestant runs under each, as "contestant + profile".'),
  contestants: z.array(contestantSchema).min(1).max(200),
  suites: z
    .array(suiteReferenceSchema)
    .min(1)
    .max(200)
    .describe("Built-in names, files, folders, or other tools' suites."),
  qualification: rulesSchema.optional().describe('Thresholds for `bakeoff qualify`. `run` ignores them.'),
});

/** `qualify` brings its own suites. */
export const qualifyFileSchema = bakeoffFileSchema.extend({ suites: z.unknown().optional() });

/** A contestant with the bakeoff's settings folded in and its paths made absolute. A bakeoff stores this form. */
export const entrySchema = contestantSchema.extend({
  limits: limitsSchema,
  /** The folder that relative paths in `args` start from. */
  base: z.string(),
});

export type BakeoffFile = z.infer<typeof bakeoffFileSchema>;
export type BakeoffFileInput = z.input<typeof bakeoffFileSchema>;
export type Entry = z.infer<typeof entrySchema>;

export function outputCapOf({ sampling, harness }: Pick<Entry, 'sampling' | 'harness'>): number {
  return harness.max_tokens ?? sampling.max_tokens ?? 8192;
}

export function nameUnder(model: string, profile: string): string {
  return `${model} + ${profile}`;
}

/** The contestant's name without its profile's. */
export function modelNameOf({ name: whole, profile }: Pick<Entry, 'name' | 'profile'>): string {
  const suffix = profile === undefined ? '' : nameUnder('', profile);
  return whole.endsWith(suffix) ? whole.slice(0, whole.length - suffix.length) : whole;
}
