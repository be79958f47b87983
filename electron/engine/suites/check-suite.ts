import { availableParallelism } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import pMap from 'p-map';
import { canonicalJson } from '#shared/json';
import { type Task, tasksOf } from '#shared/suite';
import { scoringOf } from '#shared/suite/scoring';
import type { Verdict } from '#shared/verdict';
import type { Problem } from '../files/validate.ts';
import { scoreTrial } from '../scoring/score-trial.ts';
import { replay } from '../trial/replay.ts';
import { checkKeys } from './check-keys.ts';
import type { LoadedSuite } from './load-suite.ts';
import { type ScriptedReply, scriptsOf } from './reference.ts';

/** Each case may hold a sandbox, with its memory. */
const MOST_AT_ONCE = 4;

export interface SuiteFinding {
  case: string;
  /** `file:line` */
  place: string;
  message: string;
}

/** Everything that would make a right model fail, or a wrong or silent one pass. It needs no model. */
export async function checkSuite(
  { suite, locate }: Pick<LoadedSuite, 'suite' | 'locate'>,
  signal?: AbortSignal,
): Promise<SuiteFinding[]> {
  const askedBy = new Map<string, string>();
  const checkCase = async (task: Task, index: number): Promise<SuiteFinding[]> => {
    const own = suite.cases[index];
    const question = canonicalJson([
      own?.system,
      own && 'tools' in own && own.tools,
      'files' in task && task.files,
      'digest' in task && task.digest,
      task.history,
      task.prompt,
    ]);
    const twin = askedBy.get(question);
    askedBy.set(question, twin ?? task.id);
    // The window's engine keeps answering while a long suite is checked.
    await nextTurn(undefined, { signal });
    const problems = await checkTask(task);
    if (twin !== undefined) problems.unshift({ path: ['prompt'], message: `It sends the same messages as "${twin}".` });
    return problems.map(({ path, message }) => ({ case: task.id, place: locate(['cases', index, ...path]), message }));
  };
  const concurrency = Math.min(availableParallelism(), MOST_AT_ONCE);
  return (await pMap(tasksOf(suite), checkCase, { concurrency })).flat();
}

async function checkTask(task: Task): Promise<Problem[]> {
  // Its tests run only in its container, which may take many minutes to build.
  if (task.kind === 'harbor') return [];
  const judge = async (replies: ScriptedReply[]): Promise<Verdict> => scoreTrial(task, await replay(task, replies));
  const silence = await judge([]);
  if (silence.outcome === 'unmeasured') return [{ path: [], message: `It cannot be run: ${silence.summary}` }];
  const asksOnlyForNoCall =
    task.kind === 'tool-call' && scoringOf(task).text === 'ignored' && task.expect.calls.length === 0;
  const problems: Problem[] =
    silence.outcome === 'pass' && !asksOnlyForNoCall
      ? [{ path: ['expect'], message: 'A model that says nothing passes.' }]
      : [];
  if (task.kind === 'tool-call') return [...problems, ...(await checkKeys(task))];

  if (task.kind === 'agent' && (await judge([{ text: 'Done.', calls: [] }])).outcome === 'pass') {
    problems.push({ path: ['expect'], message: 'A model that only says "Done." passes.' });
  }
  const { reference, wrong } = scriptsOf(task);
  const verdict = reference && (await judge(reference));
  if (verdict && verdict.outcome !== 'pass')
    problems.push({ path: ['reference'], message: `The reference cannot pass: ${verdict.summary}` });
  for (const [index, replies] of wrong.entries()) {
    if ((await judge(replies)).outcome === 'pass')
      problems.push({ path: ['wrong', index], message: `Wrong solution ${index + 1} passes.` });
  }
  return problems;
}
