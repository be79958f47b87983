import { outputCapOf } from '#shared/bakeoff-file';
import { sha256 } from '../hash.ts';
import { fittingContext } from '../trial/fit-context.ts';
import { type PlayedTrial, playTrial } from '../trial/kinds.ts';
import type { Subject } from './preflight.ts';
import type { Task } from '#shared/suite';

/** Differs by repeat, so that repeats are new samples, and by case, so that one lucky seed cannot lift a whole run. */
function seedOf(task: Task, run: number, shift = 0): number {
  return (parseInt(sha256(task.id).slice(0, 7), 16) + run + shift * 10_007) % 2 ** 31;
}

/** One trial against a live server. A time limit counts only if the trial had the server to itself. */
export async function runJob(subject: Subject, task: Task, run: number, isAlone = false): Promise<PlayedTrial> {
  const { entry, server, client, settings, hooks } = subject;
  let limitMs = entry.limits.seconds && entry.limits.seconds * 1000;
  const ask = fittingContext(async (request, listener) => {
    const exchange = await client.ask(request, { isAlone, limitMs, listener });
    if (limitMs !== undefined) limitMs = Math.max(1, limitMs - exchange.reply.totalMs);
    return exchange;
  });
  const { trace, checked } = await playTrial(task, {
    ask: subject.steer?.(task, ask) ?? ask,
    settings: { ...settings, seed: seedOf(task, run, entry.sampling.seed) },
    limits: { ...entry.limits, outputTokens: outputCapOf(entry), context: server.facts.context },
    harness: entry.harness,
    agent: subject.agent,
    signal: hooks.signal,
  });
  const isLate = typeof trace.ending === 'object' && trace.ending.cause === 'time-limit';
  if (isLate && trace.steps.some(({ concurrency }) => concurrency > 1))
    return checked.then(() => runJob(subject, task, run, true));
  return { trace, checked: checked.then((whole) => ({ ...whole, expectedModel: client.modelName })) };
}
