import { setTimeout as sleep } from 'node:timers/promises';
import { formatList } from '#shared/format';
import { readMemory, waitForMemory } from '../../hardware/memory.ts';
import { serverMemoryMiB } from '../../hardware/server-memory.ts';
import type { Endpoint } from '../http.ts';
import { type ServerHooks, ServerLost } from '../server.ts';
import type { SwapEntry } from './config.ts';
import { loadModel } from './load-model.ts';
import { logHistory, runningModels } from './swap-api.ts';
import { launchSwap } from './swap-process.ts';

const LINES_KEPT = 5000;
const HISTORY_LINES = 200;
// llama-swap's reply can overtake the last lines of its log.
const LOG_LAG_MS = 200;
const WATCH_MS = 1000;

/** One load of one model behind a llama-swap. */
export interface SwapSession {
  endpoint: Endpoint;
  /** Null for a model that was already loaded. */
  loadMs: number | null;
  /** The model's log since this load began. */
  readLog: () => Promise<readonly string[]>;
  isReady: () => Promise<boolean>;
  close: () => Promise<void>;
  /** Absent in someone else's llama-swap, where what was there before the load is unknown. */
  memoryMiB?: () => Promise<number | null>;
}

/** `hooks.log` and the thrown ServerLost get the server's words as they are; the caller censors them. */
export async function ownSession(
  entry: SwapEntry,
  options: { key: string; context: number | undefined },
  { signal, log }: ServerHooks,
): Promise<SwapSession> {
  const baseline = await readMemory();
  const lines: string[] = [];
  const onLine = (line: string): void => {
    if (lines.push(line) > 2 * LINES_KEPT) lines.splice(0, LINES_KEPT);
    log(line);
  };
  const { endpoint, stop, pid } = await launchSwap(entry, { ...options, onLine, signal });
  const readLog = (): Promise<string[]> => sleep(LOG_LAG_MS, lines);
  const close = async (): Promise<void> => {
    await stop();
    await waitForMemory(baseline, signal);
  };
  const loadMs = await loadModel(endpoint, entry.name, readLog, signal).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  const isReady = async (): Promise<boolean> => (await runningModels(endpoint, signal))?.[0]?.state === 'ready';
  return { endpoint, loadMs, readLog, isReady, close, memoryMiB: () => serverMemoryMiB(baseline, pid) };
}

/** Someone else's llama-swap. Nothing in it is ever stopped, and its other users can unload our model at any time. */
export async function guestSession(endpoint: Endpoint, model: string, hooks: ServerHooks): Promise<SwapSession> {
  const { signal } = hooks;
  const readyModels = async (): Promise<string[] | undefined> =>
    (await runningModels(endpoint, signal))?.filter(({ state }) => state === 'ready').map((each) => each.model);
  let [seen, before] = await Promise.all([logHistory(endpoint, model), readyModels()]);
  const readLog = async (): Promise<string[]> => {
    const history = await logHistory(endpoint, model);
    const fresh = history.startsWith(seen) ? history.slice(seen.length) : history;
    seen = history;
    const lines = fresh.split(/\r?\n/).filter(Boolean).slice(-HISTORY_LINES);
    for (const line of lines) hooks.log(line);
    return lines;
  };
  const loadMs = await loadModel(endpoint, model, readLog, signal);
  const resident = (await readyModels()) ?? [];
  if (resident.length > 1) {
    hooks.notice(`llama-swap keeps ${formatList(resident)} loaded together, so they share the machine.`);
  }
  // An alias runs under its model's id, which only shows as what is loaded now.
  const ours = resident.includes(model) ? [model] : resident;
  const isLoadedIn = (ready: string[]): boolean => ours.every((id) => ready.includes(id));
  let isClosed = false;
  const check = async (): Promise<void> => {
    const ready = await readyModels();
    if (!ready || isLoadedIn(ready) || signal.aborted || isClosed) return;
    hooks.notice('llama-swap unloaded it during the run, so some of its times include a load.');
  };
  const watch = setInterval(() => void check().catch(() => undefined), WATCH_MS);
  return {
    endpoint,
    loadMs: before && ours.length > 0 && isLoadedIn(before) ? null : loadMs,
    readLog,
    isReady: async () => {
      const ready = await readyModels();
      return ready !== undefined && isLoadedIn(ready);
    },
    close() {
      isClosed = true;
      clearInterval(watch);
      return Promise.resolve();
    },
  };
}

export function censoring(censor: (text: string) => string): (error: unknown) => never {
  return (error) => {
    throw error instanceof ServerLost ? new ServerLost({ ...error.fault, message: censor(error.message) }) : error;
  };
}
