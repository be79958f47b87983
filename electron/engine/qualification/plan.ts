import { basename, dirname, extname, resolve } from 'node:path';
import type { z } from 'zod';
import type { Bakeoff } from '#shared/bakeoff';
import { qualifyFileSchema } from '#shared/bakeoff-file';
import { canonicalJson } from '#shared/json';
import { ADMISSION_SUITE, FULL_SUITE, rulesSchema } from '#shared/qualification/rules';
import { InputError } from '../errors.ts';
import { type Located, readYaml } from '../files/documents.ts';
import { type Problem, refuse } from '../files/validate.ts';
import { fingerprint } from '../hash.ts';
import { type Plan, planOf } from '../runner/read-plan.ts';
import type { RunOptions } from '../runner/run-bakeoff.ts';
import { type StartedRun, startRun } from '../runner/start-run.ts';
import type { Store } from '../store/store.ts';
import { listQualifications } from './read-evidence.ts';

const RUNS = 3;
const TIME_LIMIT_SECONDS = 300;

export function readQualificationPlan(path: string): Plan {
  const file = resolve(path);
  return qualificationPlanOf(readYaml(file, qualifyFileSchema), dirname(file), basename(file, extname(file)));
}

/** A file's contestants under the protocol's own suites and runs. */
export function qualificationPlanOf(
  { value: file, locate }: Located<z.infer<typeof qualifyFileSchema>>,
  base: string,
  defaultName: string,
): Plan {
  const problems = unqualifiable(file);
  if (problems.length > 0) refuse(problems, locate);
  const { seconds = TIME_LIMIT_SECONDS } = file.limits;
  const rules = file.qualification ?? rulesSchema.parse({});
  const beta = rules['accepted-beta'];
  const value = {
    ...file,
    suites: [ADMISSION_SUITE, FULL_SUITE],
    runs: RUNS,
    weighting: 'equal' as const,
    // Alone, a trial's time is its own, and none is in flight when the answer turns out to be no.
    concurrency: file.concurrency === 'auto' ? 1 : file.concurrency,
    limits: { ...file.limits, seconds },
  };
  const turnSeconds = beta.turn_seconds && Math.min(beta.turn_seconds, seconds / 2);
  return {
    ...planOf({ value, locate }, base, defaultName),
    qualification: { ...rules, 'accepted-beta': { ...beta, turn_seconds: turnSeconds } },
  };
}

function unqualifiable({ contestants, profiles }: z.infer<typeof qualifyFileSchema>): Problem[] {
  const simulated = 'A simulated contestant cannot be qualified. Give `gguf`, `url` or `llama_swap`.';
  const outside = "The scenarios need Bakeoff's own tools and approvals. Remove `command`, or use `bakeoff run`.";
  return [
    ...contestants.flatMap((each, index): Problem[] => {
      if (each.simulated) return [{ path: ['contestants', index, 'simulated'], message: simulated }];
      return each.harness.command ? [{ path: ['contestants', index, 'harness'], message: outside }] : [];
    }),
    ...Object.entries(profiles).flatMap(([name, harness]) =>
      harness?.command ? { path: ['profiles', name], message: outside } : [],
    ),
  ];
}

/** Takes up the same plan where it was interrupted. After any material change it starts anew, with new identities. */
export async function resumeOrStart(store: Store, plan: Plan, options: RunOptions): Promise<StartedRun> {
  const latest = listQualifications(store).find((bakeoff) => isOf(plan, bakeoff));
  if (latest && latest.state !== 'finished' && latest.error === null) {
    try {
      const started = await startRun(store, { resume: latest.id }, options);
      options.onNotice?.('This qualification was interrupted, so it goes on from where it stopped.');
      return started;
    } catch (error) {
      if (!(error instanceof InputError) || latest.state === 'running') throw error;
      options.onNotice?.(`${latest.id} cannot be resumed, so a new qualification starts. ${error.message}`);
    }
  }
  return startRun(store, { plan }, options);
}

function isOf(plan: Plan, { settings, suites, contestants }: Bakeoff): boolean {
  const entered = new Set(contestants.map(({ entry }) => canonicalJson(entry)));
  const live = contestants.filter(({ isOut }) => !isOut);
  return (
    canonicalJson([
      plan.qualification,
      plan.context ?? settings.context,
      plan.suites.map(({ suite }) => fingerprint(suite)),
    ]) === canonicalJson([settings.qualification, settings.context, suites.map(({ hash }) => hash)]) &&
    plan.entries.every((entry) => entered.has(canonicalJson(entry))) &&
    live.every(({ name }) => plan.entries.some((entry) => entry.name === name))
  );
}
