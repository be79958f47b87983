import { dirname, relative, resolve } from 'node:path';
import type { ImportedLog } from '#shared/imports';
import { fingerprint } from '../../hash.ts';
import type { ImportJob } from '../import/import-job.ts';
import type { Header } from './log-schema.ts';

/** What a server that holds one model is asked for, whichever that is. */
const STAND_IN = /(?:^|\/)(?:local|local[-_]?model|model|default|llama[-_.]?(?:cpp|server)|none|any)$/i;
/** The voice benchmark names a folder after the model, its quantisation, the hardware mode and the context. */
const RUN_FOLDER = /.-ctx\d+$/;
const COMMON_FOLDER = /^(?:logs?|evals?|results|small|medium|large|enormous|run[-_ ]?\d+|[\d\-_T.:]*)$/i;
/** Settings that shape no reply. */
const INCIDENTAL = /^(?:seed|max_connections|max_retries|.*timeout|api_key|base_url)$/;

export interface FoundLog {
  path: string;
  size: number;
  uid: string;
  header: Header;
}

export type Placement = Pick<ImportedLog, 'contestant' | 'suite' | 'setup' | 'task' | 'taskArguments' | 'firstRun'>;

/** The folders that a log is in, the nearest first. */
export function foldersOf(path: string, { settings: { uploadFolder } }: ImportJob): string[] {
  const folder = dirname(resolve(path));
  return (uploadFolder ? relative(uploadFolder, folder) : folder).split(/[\\/]/).reverse();
}

/** `answers` holds the names already given, by folder. */
export async function modelNameOf(
  { path, header }: FoundLog,
  job: ImportJob,
  answers: Map<string, string>,
): Promise<string> {
  const { model, metadata } = header.eval;
  const folders = foldersOf(path, job);
  const runFolder = folders.slice(0, 2).find((name) => RUN_FOLDER.test(name));
  if (!STAND_IN.test(model) || model.startsWith('mockllm/')) return runFolder ?? model;
  const known = job.settings.model ?? runFolder ?? metadata?.model;
  if (known) return known;
  const guess = folders.find((name) => !COMMON_FOLDER.test(name)) ?? model;
  const answer =
    answers.get(guess) ??
    (await job.settings.ask?.(`${path} calls its model "${model}". Which is it? [${guess}]`)) ??
    '';
  answers.set(guess, answer);
  if (!answer)
    job.notes.add(
      `"${model}" does not say which model ran, so its logs are entered as "${guess}". A model name given at import, or a folder for each model, tells them apart.`,
    );
  return answer || guess;
}

/** Logs of one model, setup and task are further runs of one contestant. Any others are kept apart. */
export function placeLog(
  log: FoundLog,
  model: string,
  placed: readonly ImportedLog[],
  all: readonly FoundLog[],
  job: ImportJob,
): Placement {
  const { eval: run } = log.header;
  const taskOf = ({ task, dataset }: Header['eval']): string => fingerprint([task, dataset?.name ?? null]);
  const shaping = Object.entries({ ...run.model_args, ...run.model_generate_config }).filter(
    ([name, value]) => value !== null && !INCIDENTAL.test(name),
  );
  const [task, setup] = [taskOf(run), fingerprint([run.model, Object.fromEntries(shaping)])];
  const taskArguments = fingerprint(run.task_args ?? {});

  const hasSiblings = all.some(({ header }) => header.eval.task === run.task && taskOf(header.eval) !== task);
  const suite =
    placed.find((each) => each.task === task)?.suite ??
    firstFree(hasSiblings ? (run.dataset?.name ?? run.task) : run.task, (name) =>
      placed.every((each) => each.suite !== name),
    );
  const contestant = firstFree(model, (name) =>
    placed.every(
      (each) =>
        each.contestant !== name ||
        (each.setup === setup && (each.task !== task || each.taskArguments === taskArguments)),
    ),
  );
  if (contestant !== model)
    job.notes.add(`"${contestant}" ran with other settings than "${model}", so it is kept apart.`);
  const earlier = placed.filter((each) => each.contestant === contestant && each.task === task);
  const firstRun = Math.max(1, ...earlier.map((each) => each.firstRun + each.runs));
  return { contestant, suite, setup, task, taskArguments, firstRun };
}

function firstFree(wanted: string, isFree: (name: string) => boolean): string {
  let name = wanted;
  for (let count = 2; !isFree(name); count++) name = `${wanted} (${count})`;
  return name;
}
