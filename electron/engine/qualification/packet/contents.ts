import { z } from 'zod';
import { faultSchema } from '#shared/causes';
import { configurationSchema } from '#shared/configuration';
import { tryParseJson } from '#shared/json';
import { type Candidate, dossierSchema } from '#shared/qualification/candidate';
import { rulesSchema } from '#shared/qualification/rules';
import { type Suite, suiteSchema } from '#shared/suite';
import { traceSchema } from '#shared/trace';
import { tagSchema } from '#shared/triage';
import { InputError } from '../../errors.ts';
import { validate } from '../../files/validate.ts';
import { scoreTrial } from '../../scoring/score-trial.ts';
import { judge } from '../judge.ts';
import { banksOf } from '../read-evidence.ts';
import { conductOf, factsOf, type TrialFacts } from '../trial-facts.ts';

export const MANIFEST = 'SHA256SUMS';
export const INDEX = 'qualification.json';

/** A packet's files, by their paths in it. */
export type Files = Map<string, Buffer>;

const indexSchema = z.object({
  format: z.literal(1, 'A newer Bakeoff wrote this packet. Upgrade to verify it.'),
  runs: z.int().min(1),
  qualification: rulesSchema,
  suites: z.array(z.string()),
  candidates: z.array(z.string()),
});

const identitySchema = z.object({
  name: z.string(),
  identity: z.string().nullable(),
  configuration: configurationSchema.nullable(),
  dossier: dossierSchema,
  problem: faultSchema.nullable(),
  peakMemoryMiB: z.number().nullable(),
  trials: z.array(
    z.object({ id: z.int(), suite: z.string(), scenario: z.string(), tag: tagSchema.nullable(), folder: z.string() }),
  ),
});

export type PacketIndex = z.infer<typeof indexSchema>;
export type PacketIdentity = z.infer<typeof identitySchema>;

export function readJson<Schema extends z.ZodType>(files: Files, path: string, schema: Schema): z.output<Schema> {
  const value = tryParseJson(files.get(path)?.toString() ?? '');
  if (value === undefined) throw new InputError(`${path} is missing, or is not JSON.`);
  return validate(schema, value, () => path);
}

/** Scores every trace afresh and judges each candidate. No stored verdict is read, and nothing is run. */
export function recompute(files: Files): { suites: Suite[]; candidates: Map<string, Candidate> } {
  const index = readJson(files, INDEX, indexSchema);
  const suites = index.suites.map((path) => readJson(files, path, suiteSchema));
  const banks = banksOf(suites, index);
  const candidates = index.candidates.map((folder): [string, Candidate] => {
    const { trials, ...rest } = readJson(files, `${folder}/identity.json`, identitySchema);
    const facts = trials.map(({ tag, folder: place, ...trial }): TrialFacts => {
      const bank = Object.values(banks).find(({ suite }) => suite === trial.suite);
      const task = bank?.tasks.find(({ id }) => id === trial.scenario);
      if (task?.kind !== 'agent') throw new InputError(`${place} is of a scenario that the packet lacks.`);
      const trace = readJson(files, `${place}/trace.json`, traceSchema);
      return factsOf({ ...trial, owner: tag?.owner ?? null }, conductOf(task, trace), scoreTrial(task, trace));
    });
    return [folder, judge({ ...rest, rules: index.qualification, banks, trials: facts })];
  });
  return { suites, candidates: new Map(candidates) };
}

/** What scorecard.json holds: all that was worked out, without what identity.json has already. */
export function scorecardFile({ dossier: _dossier, configuration: _configuration, ...worked }: Candidate): object {
  return worked;
}
