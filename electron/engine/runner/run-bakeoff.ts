import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Bakeoff, Progress } from '#shared/bakeoff';
import { groupBy } from '#shared/collections';
import { formatList } from '#shared/format';
import { selfCheckWarning } from '#shared/self-check';
import { InputError, messageOf } from '../errors.ts';
import { describeHardware } from '../hardware/describe.ts';
import { fingerprint } from '../hash.ts';
import { noteSelfCheck } from '../self-check/self-check.ts';
import { usesLlamaSwap } from '../serving/swap/swap-api.ts';
import { readBakeoff, readStopRequest, recordHardware, recordProgress, recordState } from '../store/bakeoffs.ts';
import { type Release, tryLock } from '../store/locks.ts';
import type { Store } from '../store/store.ts';
import { hostsOf, loopbackPort } from './hosts.ts';
import { catchUp } from '../triage/refresh.ts';
import { countPending, pendingWork } from './pending.ts';
import { progressOf, Tracker } from './progress.ts';
import { Recorder } from './recorder.ts';
import { type Assignment, ContestantRun, type RunContext } from './run-contestant.ts';
import { loadOf, ServerKeeper } from './server-keeper.ts';

const TICK_MS = 250;
const TICKS_A_LOG_FLUSH = 8;
// Readers take a bakeoff's lock for an instant, to see whether it is held.
const LOCK_PATIENCE_MS = 500;

export interface RunOptions {
  /** Aborting cancels the run. Trials in flight are dropped and stay owed. */
  signal: AbortSignal;
  onProgress?: (progress: Progress) => void;
  onNotice?: (text: string) => void;
}

/** Takes the bakeoff for this process, so that no trial can be run twice. */
export function claimBakeoff(store: Store, { id, name }: Pick<Bakeoff, 'id' | 'name'>): Release {
  const release = tryLock(store, id, LOCK_PATIENCE_MS);
  if (release) return release;
  throw new InputError(`"${name}" is already running. Wait for it, or stop it with \`bakeoff pause ${id}\`.`);
}

/** Runs whatever a claimed bakeoff still owes. The first run, a resume and an addition are all this. */
export async function runBakeoff(store: Store, id: string, options: RunOptions): Promise<Bakeoff> {
  store.bePatient();
  recordState(store, id, 'running');
  const bakeoff = readBakeoff(store, id);
  const hosts = await hostsOf(bakeoff.contestants.flatMap(({ entry }) => entry ?? []));
  const assignments = bakeoff.contestants.flatMap((contestant): Assignment[] => {
    const { entry } = contestant;
    const work = pendingWork(store, bakeoff, contestant);
    return entry && work.length > 0
      ? [{ contestant, entry, work, tracker: new Tracker(contestant.name, hosts.get(entry) ?? '', countPending(work)) }]
      : [];
  });

  const abort = new AbortController();
  const signal = AbortSignal.any([options.signal, abort.signal]);
  setMaxListeners(0, signal);
  const errors: unknown[] = [];
  const fail = (error: unknown): void => {
    if (!signal.aborted) errors.push(error);
    abort.abort();
  };
  const context: RunContext = {
    store,
    bakeoffId: id,
    recorder: new Recorder(store),
    settings: bakeoff.settings,
    suites: bakeoff.suites,
    signal,
    isPausing: () => readStopRequest(store, id) !== null,
    announce: (text) => options.onNotice?.(text),
  };
  for (const assignment of assignments) new ContestantRun(context, assignment).forewarn();
  const report = (): Progress => progressOf(assignments.map(({ tracker }) => tracker));

  let ticks = 0;
  const ticker = setInterval(() => {
    try {
      if (readStopRequest(store, id) === 'cancel') abort.abort();
      const progress = report();
      recordProgress(store, id, progress);
      options.onProgress?.(progress);
      if (++ticks % TICKS_A_LOG_FLUSH === 0) context.recorder.flushLogs();
    } catch (error) {
      fail(error);
    }
  }, TICK_MS);

  const lanes = [...groupBy(assignments, ({ tracker }) => tracker.host).values()];
  const noteHardware = async (): Promise<void> => {
    if (!bakeoff.hardware) recordHardware(store, id, await describeHardware());
  };
  const checkSelf = async (mayRun: boolean): Promise<void> => {
    const warning = selfCheckWarning(await noteSelfCheck(store, bakeoff, mayRun));
    if (mayRun && warning) context.announce(warning);
  };
  const jobs = [noteHardware(), checkSelf(false), ...lanes.map((lane) => runLane(context, lane, errors))];
  await Promise.all(jobs.map((each) => each.catch(fail)));
  // The probes wait for the last trial, so that they are in no trial's times.
  if (!signal.aborted && assignments.length > 0) await checkSelf(true).catch(fail);
  if (!signal.aborted) await catchUp(store, id).catch(fail);
  clearInterval(ticker);

  const progress = report();
  options.onProgress?.(progress);
  const [error] = errors;
  try {
    const isCancelled = !error && (signal.aborted || readStopRequest(store, id) === 'cancel');
    const unfinished = isCancelled ? 'cancelled' : 'paused';
    context.recorder.flushLogs();
    recordState(store, id, progress.done === progress.total ? 'finished' : unfinished, error ? messageOf(error) : null);
  } catch (late) {
    errors.push(late);
  }
  if (errors.length > 0) throw errors[0];
  return readBakeoff(store, id);
}

/** A contestant that is refused, as for a changed identity, adds to `refusals` and stops no other. */
async function runLane(context: RunContext, lane: readonly Assignment[], refusals: unknown[]): Promise<void> {
  const [first] = lane;
  const neighbours = lane.filter(({ entry }) => loopbackPort(entry) !== null);
  if (new Set(neighbours.map(({ entry }) => loopbackPort(entry))).size > 1) {
    const names = formatList(neighbours.map(({ entry }) => entry.name));
    context.announce(`${names} seem to share a machine, so they take turns. If they do not, give each a \`host\`.`);
  }
  const swaps = await Promise.all(lane.map(({ entry }) => usesLlamaSwap(entry, context.signal)));
  const loadsModels = swaps.includes(true) || lane.some(({ entry }) => entry.gguf);
  // Someone else's llama-swap keeps its last model loaded, so its turns come after ours.
  const guests = lane.filter(({ entry }, index) => entry.url && swaps[index]);
  const turns = [...lane.filter((each) => !guests.includes(each)), ...guests];
  const release = first && loadsModels ? await waitForGpu(context, first.tracker) : null;
  const servers = new ServerKeeper();
  try {
    for (const assignment of [...groupBy(turns, ({ entry }) => loadOf(entry)).values()].flat()) {
      if (context.isPausing()) break;
      await new ContestantRun(context, assignment).run(servers).catch((error: unknown) => {
        if (!(error instanceof InputError)) throw error;
        refusals.push(error);
      });
    }
  } finally {
    await servers.unload().finally(() => release?.());
  }
}

/** One run at a time loads models. Null if the run is paused while it waits. */
async function waitForGpu(
  { store, signal, isPausing, announce }: RunContext,
  tracker: Tracker,
): Promise<Release | null> {
  while (!isPausing()) {
    const release = tryLock(store, tracker.host === 'localhost' ? 'gpu' : `gpu-${fingerprint(tracker.host)}`);
    if (release) return release;
    if (!tracker.doing) announce('Another run is using the GPU. This one starts when it ends.');
    tracker.doing = 'waiting for the GPU';
    await sleep(TICK_MS, undefined, { signal });
  }
  return null;
}
