import { closeSync, existsSync, openSync, readdirSync, readSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { Cause } from '#shared/causes';
import { shorten } from '#shared/format';
import type { CheckRun, Ending, Trace } from '#shared/trace';
import { InputError } from '../errors.ts';
import { fileWithin, readHarborJson } from './files.ts';

export const RESULT_FILE = 'result.json';
const OUTPUT_BYTES = 32 * 1024;

const exceptionSchema = z.object({
  exception_type: z.string(),
  exception_message: z.string(),
  policy: z.object({ has_valid_reward: z.boolean() }).nullish(),
});
const name = z.string().min(1).max(500);

const resultSchema = z.object({
  id: z.string().nullish(),
  task_name: name,
  trial_name: z.string(),
  task_checksum: z.string().nullish(),
  source: name.nullish(),
  started_at: z.string().nullish(),
  config: z.object({ agent: z.object({ kwargs: z.unknown().optional() }).nullish() }).nullish(),
  agent_info: z.object({ name, version: z.string().nullish(), model_info: z.object({ name }).nullish() }),
  verifier_result: z.object({ rewards: z.record(z.string(), z.number().nullable()).nullish() }).nullish(),
  verifier: z.object({ started_at: z.string().nullish(), finished_at: z.string().nullish() }).nullish(),
  exception_info: exceptionSchema.nullish(),
  step_results: z.array(z.object({ step_name: name, exception_info: exceptionSchema.nullish() })).nullish(),
});

export type HarborResult = z.infer<typeof resultSchema>;

/** Python's names for an exception. Older results do not say whether one voids the reward, so these decide for them. */
const CAUSES: [RegExp, Cause][] = [
  [/^AgentTimeout/, 'time-limit'],
  [/^Context(Window|Length)Exceeded/, 'context-filled'],
  [/^Output(Token|Length)Exceeded/, 'output-cap'],
  [/^(Reward|Verifier)/, 'not-scored'],
  [/Authentication/, 'key-refused'],
  [/^(Api|API|RateLimit|InternalServer|ServiceUnavailable|NetworkConnection|Timeout$)/, 'server-error'],
  [/^BadRequest/, 'request-rejected'],
  [/^Cancelled/, 'outside-error'],
];

/** The folders of a job's trials, finished or not. A trial's own folder stands for itself. */
export function trialFolders(folder: string): string[] {
  const isTrial = (each: string): boolean =>
    [RESULT_FILE, 'trial.log'].some((file) => existsSync(join(each, file))) && !existsSync(join(each, 'job.log'));
  if (existsSync(join(folder, 'trial.log'))) return [folder];
  const inner = readdirSync(folder)
    .map((entry) => join(folder, entry))
    .filter(isTrial);
  return inner.length > 0 ? inner.sort() : [folder].filter(isTrial);
}

export function readResult(folder: string): HarborResult {
  const file = join(folder, RESULT_FILE);
  if (existsSync(file)) return readHarborJson(file, resultSchema);
  throw new InputError(
    `${folder} has no ${RESULT_FILE}, so that trial has not finished. Finish its job, or remove the folder.`,
  );
}

/** Where a trial's `agent` and `verifier` folders are. A task of several steps has a pair for each. */
export function stageFolders({ step_results: stages }: HarborResult): string[] {
  return stages?.length ? stages.map(({ step_name: stage }) => join('steps', stage)) : ['.'];
}

/** How Harbor says that a trial ended, and what its verifier found. */
export function gradingOf(folder: string, result: HarborResult): Pick<Trace, 'ending' | 'checks'> {
  const { verifier, verifier_result: verified } = result;
  const stdout = stageFolders(result)
    .map((stage) => tailOf(fileWithin(folder, stage, 'verifier', 'test-stdout.txt')))
    .join('');
  // Python writes a reward that is not a number as null.
  const rewards = Object.entries(verified?.rewards ?? {}).flatMap(([key, value]) =>
    value === null ? [] : [[key, value] as const],
  );
  const isWhole = rewards.length === Object.keys(verified?.rewards ?? {}).length;
  const run: CheckRun = {
    command: "Harbor's verifier",
    stdin: '',
    stdout,
    stderr: '',
    exitCode: null,
    limit: null,
    missingProgram: null,
    cpuMs: null,
    peakMemoryMiB: null,
    wallMs: Date.parse(verifier?.finished_at ?? '') - Date.parse(verifier?.started_at ?? '') || 0,
    rewards: isWhole ? Object.fromEntries(rewards) : {},
  };
  return { ending: endingOf(result, rewards.length > 0), checks: verifier || verified ? [run] : [] };
}

function endingOf(result: HarborResult, hasReward: boolean): Ending {
  const exceptions = [result, ...(result.step_results ?? [])].flatMap((each) => each.exception_info ?? []);
  const exception = exceptions.find(({ policy }) => policy?.has_valid_reward === false) ?? exceptions[0];
  if (!exception) return 'answered';
  const { exception_type: type, exception_message: text, policy } = exception;
  const isGraded = hasReward && policy?.has_valid_reward !== false;
  const cause = CAUSES.find(([pattern]) => pattern.test(type))?.[1] ?? (isGraded ? 'checks-failed' : 'outside-error');
  // Where the trial's folder was is of no use later.
  const withinTrial = (word: string): string => word.split(`${result.trial_name}/`).at(-1) ?? word;
  return { cause, message: `Harbor reports ${shorten(`${type}: ${text.replace(/\S+/g, withinTrial)}`, 1000)}` };
}

/** Test runners put their summary last. */
function tailOf(file: string | null): string {
  if (!file) return '';
  const [descriptor, buffer] = [openSync(file, 'r'), Buffer.alloc(OUTPUT_BYTES)];
  try {
    const skipped = Math.max(0, statSync(file).size - OUTPUT_BYTES);
    const text = buffer.toString('utf8', 0, readSync(descriptor, buffer, { position: skipped }));
    return skipped > 0 ? `…${text}` : text;
  } finally {
    closeSync(descriptor);
  }
}
