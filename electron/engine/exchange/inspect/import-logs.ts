import { statSync } from 'node:fs';
import { basename, dirname, resolve, sep } from 'node:path';
import { bakeoffSettingsSchema } from '#shared/bakeoff';
import { formatList } from '#shared/format';
import type { ImportedLog } from '#shared/imports';
import { listBriefly } from '#shared/statistics/wording';
import { InputError } from '../../errors.ts';
import { validate } from '../../files/validate.ts';
import { fingerprint } from '../../hash.ts';
import { insertBakeoff, saveSettings } from '../../store/bakeoffs.ts';
import { findImport, importedLogs, recordImport } from '../../store/imports.ts';
import type { ImportJob } from '../import/import-job.ts';
import { headerSchema, timeOf } from './log-schema.ts';
import { type FoundLog, foldersOf, modelNameOf, placeLog } from './place-log.ts';
import { readLog } from './read-log.ts';
import { storeSamples } from './store-samples.ts';

/** The logs become one bakeoff. Where some were imported before, the rest join those. */
export async function importInspectLogs(paths: string[], job: ImportJob): Promise<void> {
  const { store } = job;
  const logs = chooseLogs(paths.map(openLog), job);
  const homes = new Map(logs.map(({ uid }) => [uid, findImport(store, uid)]));
  for (const home of homes.values()) if (home) job.known.add(home);
  const target = [...homes.values()].find(Boolean);
  const placed = target ? importedLogs(store, target) : new Map<string, ImportedLog>();
  // A log that was still being written may have grown.
  const fresh = logs.filter(({ uid }) => !homes.get(uid) || placed.get(uid)?.status === 'started');
  const old = logs.filter((log) => !fresh.includes(log));
  if (old.length > 0) job.notes.add(`Already imported: ${namesOf(old)}.`);
  if (fresh.length === 0) return;

  const answers = new Map<string, string>();
  const models = new Map<FoundLog, string>();
  const given = new Set(fresh.map(({ header }) => header.eval.model)).size === 1 ? job.settings.model : undefined;
  for (const log of fresh) models.set(log, given ?? (await modelNameOf(log, job, answers)));

  const draft = job.newDraft();
  const settings = bakeoffSettingsSchema.parse({ runs: 1, concurrency: 'auto', weighting: 'equal', context: null });
  const id = insertBakeoff(draft, nameOf(logs, job), settings, 'finished', target);
  let trials = 0;
  for (const [index, [log, model]] of [...models].entries()) {
    const placement = placed.get(log.uid) ?? placeLog(log, model, [...placed.values()], logs, job);
    const { samples, ...record } = storeSamples(draft, id, log, placement, job, (fraction) =>
      job.progress(`Reading ${basename(log.path)}`, (index + fraction) / fresh.length),
    );
    trials += samples;
    if (samples === 0) continue;
    placed.set(log.uid, record);
    recordImport(draft, id, log.uid, record);
    settings.runs = Math.max(settings.runs, record.firstRun + record.runs - 1);
  }
  if (trials === 0 && !target)
    throw new InputError(`There are no whole samples in ${namesOf(fresh)}, so nothing was imported.`);
  saveSettings(draft, id, settings);
}

function openLog(path: string): FoundLog {
  const [part] = readLog(path);
  const header = validate(headerSchema, part && 'header' in part ? part.header : {}, () => path);
  const { eval_id, run_id, task_id, created, task, model } = header.eval;
  const identity = [eval_id, run_id, task_id, timeOf(created), task, model].map((each) => each || null);
  return { path, header, size: statSync(path).size, uid: fingerprint(identity) };
}

/** Oldest first, without those that would count a trial twice or that were never meant to count. */
function chooseLogs(found: FoundLog[], job: ImportJob): FoundLog[] {
  const logs = found.toSorted((a, b) => (timeOf(a.header.eval.created) ?? 0) - (timeOf(b.header.eval.created) ?? 0));
  // A smaller copy may be cut short, or from before the run ended.
  const largestFirst = logs.toSorted((a, b) => b.size - a.size);
  const isWarmUp = ({ path }: FoundLog): boolean => foldersOf(path, job).slice(0, 2).includes('warmup');
  const hasRuns = !logs.every(isWarmUp);
  const reasons: [string, (log: FoundLog, index: number) => boolean][] = [
    ['warm-ups', (log) => hasRuns && isWarmUp(log)],
    ['copies of other logs', (log) => largestFirst.find(({ uid }) => uid === log.uid) !== log],
    [
      'unfinished and retried in a later log',
      ({ uid, header: { status, eval: run } }, index) =>
        status !== 'success' &&
        Boolean(run.task_id) &&
        logs.slice(index + 1).some((later) => later.uid !== uid && later.header.eval.task_id === run.task_id),
    ],
  ];
  const leftOut = reasons.flatMap(([reason, applies]) => {
    const own = logs.filter(applies);
    if (own.length > 0) job.notes.add(`Left out, as ${reason}: ${namesOf(own)}.`);
    return own;
  });
  return logs.filter((log) => !leftOut.includes(log));
}

function namesOf(logs: FoundLog[]): string {
  return listBriefly(logs.map(({ path }) => basename(path)));
}

/** Their tasks, or where those are many, the folder that they share. */
function nameOf(logs: FoundLog[], job: ImportJob): string {
  const tasks = [...new Set(logs.map(({ header }) => header.eval.task))];
  if (tasks.length <= 2) return formatList(tasks);
  let folder = dirname(resolve(logs[0]?.path ?? ''));
  while (folder !== dirname(folder) && logs.some(({ path }) => !resolve(path).startsWith(folder + sep)))
    folder = dirname(folder);
  return (folder !== job.settings.uploadFolder && basename(folder)) || listBriefly(tasks);
}
