import { setTimeout as sleep } from 'node:timers/promises';
import type { Entry } from '#shared/bakeoff-file';
import type { Fault } from '#shared/causes';
import { formatCount, formatList, formatMebibytes } from '#shared/format';
import type { ModelInfo } from '#shared/model';
import { listGpuProcesses } from '../hardware/gpus.ts';
import { readMemory, waitForMemory } from '../hardware/memory.ts';
import { serverMemoryMiB } from '../hardware/server-memory.ts';
import { messageOf } from '../errors.ts';
import { readModel } from '../models/read-model.ts';
import { weightsDigest } from '../models/weights-digest.ts';
import { aliasOf, flagValue, portableArguments, sharesPool, slotsThatFit } from './llama-arguments.ts';
import { explainCrash, gpuLayersIn } from './llama-log.ts';
import { launchWhatFits } from './launch-what-fits.ts';
import { launchLlama } from './llama-process.ts';
import { readFacts } from './read-facts.ts';
import { type Server, type ServerHooks, ServerLost } from './server.ts';

// A dying process breaks its connections a moment before its exit is seen.
const EXIT_LAG_MS = 200;
// A desktop's own programs hold less than this.
const NOTABLE_HOLDER_MIB = 512;

export interface Wishes {
  context: number;
  /** Null leaves it to what fits. */
  slots: number | null;
  /** The context and slots that it is known to hold. */
  ceiling?: number;
  mostSlots?: number;
}

/** A llama-server that Bakeoff starts, restarts if it dies, and stops. Throws ServerLost where it cannot load. */
export async function startManagedServer(
  entry: Entry,
  path: string,
  wishes: Wishes,
  hooks: ServerHooks,
): Promise<Server> {
  const model = await usableModel(path);
  const baseline = await readMemory();
  const holders = baseline.gpus.length > 0 ? await describeHolders() : null;
  if (holders) hooks.notice(holders);
  const context = Math.min(wishes.context, wishes.ceiling ?? Infinity, model.trainedContext ?? Infinity);
  const isOursToSplit = flagValue(entry.args, 'context') === undefined && flagValue(entry.args, 'slots') === undefined;
  const layout = {
    context,
    slots: isOursToSplit
      ? Math.min(wishes.slots ?? slotsThatFit(model, entry, context, baseline.freeMiB), wishes.mostSlots ?? Infinity)
      : 1,
  };

  const mayShrink = isOursToSplit && entry.context === undefined && !Number.isFinite(wishes.ceiling);

  // Hashing reads the same bytes as loading, so the two share the disk's work.
  const hashing = new AbortController();
  const digest = weightsDigest(model.path, AbortSignal.any([hooks.signal, hashing.signal]));
  digest.catch(() => undefined);
  let running = await launchWhatFits({ model, entry, layout, freeMiB: baseline.freeMiB, mayShrink }, hooks).catch(
    (error: unknown) => {
      hashing.abort();
      const isCrowdedOut = error instanceof ServerLost && error.fault.cause === 'out-of-memory' && holders;
      throw isCrowdedOut ? new ServerLost({ ...error.fault, message: `${error.message} ${holders}` }) : error;
    },
  );
  const stop = async (): Promise<void> => {
    await running.stop();
    await waitForMemory(baseline, hooks.signal);
  };

  try {
    const reported = await readFacts(running.endpoint, aliasOf(entry.name), hooks.signal);
    const memoryBound = layout.context < context ? layout.context : wishes.ceiling;
    const shortfall = describeShortfall(reported.context, wishes.context, model.trainedContext, memoryBound);
    if (shortfall) hooks.notice(shortfall);
    let restart: { at: number; done: Promise<Fault> } | null = null;
    const restartIfDead = async (fault: Fault): Promise<Fault> => {
      const isStuck = fault.cause === 'server-timeout' || fault.cause === 'server-unreachable';
      await Promise.race([running.ended, sleep(EXIT_LAG_MS)]);
      if (!running.hasEnded() && !isStuck) return fault;
      const understood = running.hasEnded()
        ? await running.ended.then((ending) => explainCrash(running.log, ending))
        : fault;
      hooks.log(`${understood.message} Restarting it.`);
      hooks.notice('Its server had to be restarted. The trials in flight were tried again.');
      await stop();
      running = await launchLlama(model.path, entry, layout, hooks);
      return understood;
    };
    return {
      get endpoint() {
        return running.endpoint;
      },
      facts: {
        ...reported,
        kind: 'gguf',
        sha256: await digest,
        address: null,
        reported: null,
        args: await portableArguments(entry),
        gpuLayers: gpuLayersIn(running.log),
        maySharePool: sharesPool(entry.args),
      },
      loadMs: running.loadMs,
      memoryMiB: () => serverMemoryMiB(baseline, running.pid),
      recover(fault, askedAt) {
        // Every request that was sent before a restart ended failed for the same reason.
        if (!restart || askedAt > restart.at) {
          const attempt = { at: Infinity, done: restartIfDead(fault) };
          attempt.done.then(() => (attempt.at = Date.now() - 1)).catch(() => undefined);
          restart = attempt;
        }
        return restart.done;
      },
      stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function usableModel(path: string): Promise<ModelInfo> {
  const model = await readModel(path).catch((error: unknown) => {
    throw new ServerLost({ cause: 'load-failed', message: messageOf(error) });
  });
  if (model.problem) throw new ServerLost({ cause: 'load-failed', message: model.problem.message });
  return model;
}

function describeShortfall(
  got: number | null,
  wished: number,
  trained: number | null,
  memoryBound?: number,
): string | null {
  if (got === null || got >= wished) return null;
  const fact = `It runs at a context of ${formatCount(got)} tokens, below the ${formatCount(wished)} asked for.`;
  if (got === trained) return `${fact} That is all it was trained to.`;
  return got === memoryBound ? `${fact} Memory holds it there, which is a disadvantage.` : fact;
}

async function describeHolders(): Promise<string | null> {
  const holders = (await listGpuProcesses())
    .filter(({ name, usedMiB }) =>
      usedMiB === null ? /llama|vllm|python|studio/i.test(name) : usedMiB >= NOTABLE_HOLDER_MIB,
    )
    .map(
      ({ name, pid, usedMiB }) =>
        `${name.split(/[\\/]/).at(-1)} (pid ${pid}${usedMiB === null ? '' : `, ${formatMebibytes(usedMiB)}`})`,
    );
  return holders.length > 0 ? `VRAM was already held by ${formatList(holders)}.` : null;
}
