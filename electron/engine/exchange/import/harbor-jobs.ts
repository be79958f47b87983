import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { groupBy } from '#shared/collections';
import { formatCount } from '#shared/format';
import { isJsonObject } from '#shared/json';
import { listBriefly } from '#shared/statistics/wording';
import type { Trace } from '#shared/trace';
import { InputError } from '../../errors.ts';
import { fileWithin } from '../../harbor/files.ts';
import {
  gradingOf,
  type HarborResult,
  readResult,
  RESULT_FILE,
  stageFolders,
  trialFolders,
} from '../../harbor/read-result.ts';
import { readTrajectory } from '../../harbor/read-trajectory.ts';
import { fingerprint } from '../../hash.ts';
import { scoreRewards } from '../../scoring/score-rewards.ts';
import { openingOf } from '../inspect/read-log.ts';
import type { ImportJob } from './import-job.ts';
import { saveOutsideResults } from './outside-results.ts';

const MOST_TRIALS = 100_000;

const folderOf = (path: string): string => resolve(basename(path) === RESULT_FILE ? dirname(path) : path);

/** A job's folder, one trial's folder, or the result.json in either. */
export function isHarborJob(path: string, isFolder: boolean): boolean {
  if (!isFolder && basename(path) !== RESULT_FILE) return false;
  const folder = folderOf(path);
  if (['job.log', 'trial.log'].some((log) => existsSync(join(folder, log)))) return true;
  const result = fileWithin(folder, RESULT_FILE);
  return result !== null && /"(trial_name|n_total_trials)"/.test(openingOf(result, 4096).toString());
}

/** The jobs become one bakeoff, with a contestant for each model and agent, and a domain for each data set. */
export function readHarborJobs(paths: string[], job: ImportJob): void {
  const folders = [...new Set(paths.flatMap((path) => trialFolders(folderOf(path))))];
  if (folders.length === 0)
    throw new InputError(`${listBriefly(paths)} has no trials. Import a job that has finished.`);
  if (folders.length > MOST_TRIALS)
    throw new InputError(`That is over the limit of ${formatCount(MOST_TRIALS)} trials. Import fewer jobs.`);
  const read = folders.map((folder) => ({ folder, result: readResult(folder) }));
  const found = [...new Map(read.map((each) => [each.result.id ?? each.folder, each])).values()].sort(
    (a, b) => Date.parse(a.result.started_at ?? '') - Date.parse(b.result.started_at ?? '') || 0,
  );

  const [contestantOf, caseOf] = [keepingApart('setup'), keepingApart('version')];
  const placed = found.map(({ folder, result }) => {
    const { name: agent, version, model_info: model } = result.agent_info;
    const domain = result.source ?? 'harbor';
    const contestant = contestantOf(model ? `${model.name} (${agent})` : agent, [version, settingsOf(result)]);
    return { folder, result, contestant, domain, case: caseOf(result.task_name, result.task_checksum, domain) };
  });
  const repeats = groupBy(placed, (each) => JSON.stringify([each.contestant, each.domain, each.case]));
  saveOutsideResults(job, listBriefly([...new Set(paths.map((path) => basename(folderOf(path))))]), (add) => {
    for (const attempts of repeats.values()) {
      for (const [index, { folder, result, ...place }] of attempts.entries()) {
        const trace = traceOf(folder, result);
        add({ ...place, group: null, run: index + 1, verdict: scoreRewards(trace), trace });
      }
    }
  });
}

function traceOf(folder: string, result: HarborResult): Trace {
  const parts = stageFolders(result).flatMap((stage) => readTrajectory(folder, join(stage, 'agent')) ?? []);
  const steps = parts.flatMap((part) => part.steps);
  return { settings: {}, tools: parts[0]?.tools ?? [], steps, ...gradingOf(folder, result) };
}

/** A server's address changes from job to job, and changes nothing. */
function settingsOf({ config }: HarborResult): unknown {
  const written = config?.agent?.kwargs;
  return { ...(isJsonObject(written) && written), api_base: null };
}

/** Different things that share a name are numbered, so that their results are never pooled. */
function keepingApart(word: string): (name: string, identity: unknown, scope?: string) => string {
  const numbers = new Map<string, Map<string, number>>();
  return (name, identity, scope) => {
    const key = JSON.stringify([scope, name]);
    const own = numbers.get(key) ?? new Map<string, number>();
    const digest = fingerprint([identity]);
    const number = own.get(digest) ?? own.size + 1;
    numbers.set(key, own.set(digest, number));
    return number === 1 ? name : `${name}, ${word} ${number}`;
  };
}
