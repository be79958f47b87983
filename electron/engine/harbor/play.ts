import { existsSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { outcomeOf } from '#shared/causes';
import { shorten } from '#shared/format';
import type { HarborTask } from '#shared/suite/harbor';
import type { Ending, Trace } from '#shared/trace';
import { InputError } from '../errors.ts';
import { scoreRewards } from '../scoring/score-rewards.ts';
import { spawnTethered } from '../serving/tethered-process.ts';
import type { Stage } from '../trial/kinds.ts';
import { budgetFault, type Player } from '../trial/loop.ts';
import { Recording } from '../trial/outside/recording.ts';
import { makeTemporaryFolder } from '../temporary-folder.ts';
import { harborEnvironment, JOB_NAME, jobConfig } from './job-config.ts';
import { proxyOnLoopback } from './loopback-proxy.ts';
import { harborPath } from './means.ts';
import { gradingOf, readResult, RESULT_FILE, trialFolders } from './read-result.ts';
import { requireUnchanged } from './task-digest.ts';

/** Harbor removes its containers when it is asked to stop, which takes a while. */
const GRACE_MS = 60_000;
const KEPT_LINES = 4;

interface Job {
  program: string;
  task: HarborTask;
  folder: string;
}

type Grading = Pick<Trace, 'ending' | 'checks'>;

/** A task's files may change, and Harbor may go, in the days that a bakeoff can take. */
export function openHarborStage(task: HarborTask, player: Player): Stage {
  requireUnchanged(task);
  const program = harborPath();
  return { play: () => playInHarbor(program, task, player) };
}

/** One trial as a Harbor job of its own. The proxy writes the trace, and Harbor's result adds the reward. */
async function playInHarbor(program: string, task: HarborTask, player: Player): Promise<Trace> {
  const folder = makeTemporaryFolder('bakeoff-harbor-');
  try {
    const recording = new Recording(player);
    const lastWords = await runHarbor({ program, task, folder }, player, recording);
    const recorded = await recording.finish();
    player.signal?.throwIfAborted();
    const { ending, checks } = readGrading(join(folder, JOB_NAME), lastWords);
    const trace = { ...recorded, checks, ending: endingOf(recorded, ending, player) };
    // A limit that was reached after the work was done must not get the trial run again.
    const isDoneAnyway = typeof trace.ending === 'object' && scoreRewards(trace).outcome === 'pass';
    return isDoneAnyway ? { ...trace, ending: 'interrupted' } : trace;
  } finally {
    // A container may have left files that only root can remove.
    await rm(folder, { recursive: true, force: true }).catch(() => {});
  }
}

/** Resolves, once Harbor has gone, to how it ended and the last that it said. */
async function runHarbor({ program, task, folder }: Job, player: Player, recording: Recording): Promise<string> {
  const { url, token, close } = await proxyOnLoopback(recording);
  try {
    const config = join(folder, 'job.json');
    await writeFile(config, JSON.stringify(jobConfig(task, folder, url, player.limits)));
    player.signal?.throwIfAborted();
    let said: string[] = [];
    const harbor = spawnTethered(program, ['run', '--config', config], {
      cwd: folder,
      env: harborEnvironment(url, token),
      graceMs: GRACE_MS,
      onLine(line) {
        if (/\w/.test(line)) said = [...said, shorten(line.trim(), 300)].slice(-KEPT_LINES);
      },
    });
    const stop = (): void => void harbor.stop();
    player.signal?.addEventListener('abort', stop);
    // An agent that is refused further replies gives up by itself, and its work is then graded.
    void recording.halted.then(() => recording.finish()).then(({ ending }) => isUnmeasured(ending) && stop(), stop);
    const how = await harbor.ended;
    player.signal?.removeEventListener('abort', stop);
    return `Harbor ended with ${how} and left no result. ${said.join(' ')}`.trim();
  } finally {
    recording.end();
    close();
  }
}

function readGrading(job: string, lastWords: string): Grading {
  const [trial] = existsSync(job) ? trialFolders(job) : [];
  const failed = (message: string): Grading => ({ ending: { cause: 'outside-error', message } });
  if (!trial || !existsSync(join(trial, RESULT_FILE))) return failed(lastWords);
  try {
    return gradingOf(trial, readResult(trial));
  } catch (error) {
    if (error instanceof InputError) return failed(error.message);
    throw error;
  }
}

/** The proxy knows best what became of the model, and Harbor what became of the task. */
function endingOf({ ending: seen, steps }: Trace, reported: Ending, { limits }: Player): Ending {
  // With no limit set, the proxy's is on silence, and a verifier may rightly take longer.
  const isSilence = typeof seen === 'object' && seen.cause === 'time-limit' && !limits.seconds;
  const wasRefused = typeof reported === 'object' && reported.cause === 'request-rejected';
  if (isUnmeasured(seen)) return seen;
  if (typeof seen === 'object' && !isSilence && (wasRefused || !isUnmeasured(reported))) return seen;
  if (steps.length === 0 && !isUnmeasured(reported)) {
    const message = "Harbor's agent never asked the model. One that runs inside the container cannot reach it.";
    return { cause: 'agent-failed', message };
  }
  return typeof reported === 'object'
    ? reported
    : (budgetFault({ steps: steps.length, tokens: 0 }, limits) ?? reported);
}

function isUnmeasured(ending: Ending): boolean {
  return typeof ending === 'object' && outcomeOf(ending.cause) === 'unmeasured';
}
