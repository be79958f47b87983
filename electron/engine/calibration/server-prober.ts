import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { SYSTEM_RESERVE_MIB } from '#shared/calibration';
import type { MemoryReading } from '#shared/hardware';
import { OperationError } from '../errors.ts';
import { waitForMemory } from '../hardware/memory.ts';
import { serverMemoryMiB } from '../hardware/server-memory.ts';
import { readSystemMemory } from '../hardware/system-memory.ts';
import { probe } from '../serving/http.ts';
import { flagValue } from '../serving/llama-arguments.ts';
import { explainCrash, gpuLayersIn } from '../serving/llama-log.ts';
import type { LlamaProcess } from '../serving/llama-process.ts';
import { ServerLost } from '../serving/server.ts';
import { lenient } from '../serving/wire.ts';
import type { Candidate } from './candidate.ts';
import { fillContext } from './fill.ts';
import type { Fill, FillProgress, Prober, Refusal } from './prober.ts';

const WATCH_MS = 50;
const SAMPLE_MS = 500;
const PATIENCE_MS = { nvidia: 3 * 60_000, system: 30 * 60_000 };
/** Less than any CUDA context takes. */
const UNUSED_MIB = 32;
const CRASH = /ended with (SIG(KILL|SEGV|ABRT|BUS)|exit status (13[479]|32\d{8})) while loading/;
const UNEXPLAINED = /ended with .* while loading/;

const propsSchema = z.object({ default_generation_settings: z.object({ n_ctx: z.int().positive() }) });
const modelsSchema = z.object({ data: z.array(z.object({ meta: lenient(z.object({ n_ctx_train: z.int() })) })) });

export interface Bench {
  /** Read with nothing of ours loaded. */
  baseline: MemoryReading;
  predictMiB: (context: number) => number;
  signal: AbortSignal;
  /** Aborting it ends the fill in progress. */
  skipFill: AbortSignal;
}

/** Probes with a real server. The evidence is the memory probe, /props, the process's exit and the fill. */
export function serverProber(candidate: Candidate, bench: Bench): Prober {
  const { baseline, predictMiB } = bench;
  let hasLoaded = false;
  let hasFailed = false;
  return async (context) => {
    const isOnSystem = baseline.source === 'system';
    if (isOnSystem && predictMiB(context) > (await readSystemMemory()).freeMiB - SYSTEM_RESERVE_MIB) {
      return { verdict: 'over-budget', detail: 'It was not tried, since it could exhaust system memory.' };
    }
    const guard = watchSystemMemory();
    const signal = AbortSignal.any([bench.signal, guard.signal]);
    let running: LlamaProcess | undefined;
    const unload = async (): Promise<void> => {
      guard.stop();
      await running?.stop();
      await waitForMemory(baseline, bench.signal);
    };
    try {
      const server = (running = await candidate.launch(context, { signal, log: () => {} }));
      const props = (await probe(server.endpoint, '/props', propsSchema, { signal })).value;
      if (!props) throw new OperationError('The server does not report its context at /props. Use llama-server.');
      const listed = (await probe(server.endpoint, 'models', modelsSchema, { signal })).value;
      const measured = await serverMemoryMiB(baseline, server.pid);
      if (measured === null) throw new OperationError('The memory in use could not be read. Run `bakeoff doctor`.');
      if (!isOnSystem) requireGpuInUse(server, measured);
      hasLoaded = true;
      const given = props.default_generation_settings.n_ctx;
      return {
        given,
        trainedContext: listed?.data[0]?.meta?.n_ctx_train ?? candidate.model.trainedContext,
        missingLayers: isOnSystem ? 0 : missingLayers(server, candidate.args),
        // Only Linux shows a process's untouched buffers.
        usedMiB: isOnSystem && process.platform !== 'linux' ? Math.max(measured, predictMiB(context)) : measured,
        fill: (onProgress) => fillAndMeasure(server, given, bench, guard.signal, onProgress),
        unload,
      };
    } catch (error) {
      await unload();
      bench.signal.throwIfAborted();
      if (guard.signal.aborted) return RAN_LOW;
      // A crash can lose its log. If another size loaded, only the size can be to blame.
      // Backends word a want of memory in many ways, so a first failure that is not understood earns a smaller try.
      const isSize =
        error instanceof ServerLost &&
        (error.fault.cause === 'out-of-memory' || hasLoaded || (hasFailed ? CRASH : UNEXPLAINED).test(error.message));
      if (!isSize) throw error;
      hasFailed = true;
      return { verdict: 'out-of-memory', detail: error.fault.cause === 'out-of-memory' ? null : error.message };
    }
  };
}

const RAN_LOW: Refusal = { verdict: 'out-of-memory', detail: 'It was stopped, since system memory ran low.' };

/** The last defence against swap: its signal aborts when the machine is nearly out of memory, whoever took it. */
function watchSystemMemory(): { signal: AbortSignal; stop: () => void } {
  const controller = new AbortController();
  const check = async (): Promise<void> => {
    if ((await readSystemMemory()).freeMiB < SYSTEM_RESERVE_MIB / 2) controller.abort();
  };
  const timer = setInterval(() => void check().catch(() => undefined), WATCH_MS);
  return { signal: controller.signal, stop: () => clearInterval(timer) };
}

async function fillAndMeasure(
  server: LlamaProcess,
  context: number,
  { baseline, signal, skipFill }: Bench,
  ranLow: AbortSignal,
  onProgress: (progress: FillProgress) => void,
): Promise<Fill> {
  let peakMiB = 0;
  const sample = async (): Promise<void> => {
    const usedMiB = await serverMemoryMiB(baseline, server.pid);
    peakMiB = Math.max(peakMiB, usedMiB ?? 0);
  };
  const timer = setInterval(() => void sample().catch(() => undefined), SAMPLE_MS);
  try {
    const patienceMs = PATIENCE_MS[baseline.source];
    const stop = AbortSignal.any([signal, ranLow, skipFill]);
    const fill = await fillContext(server.endpoint, { context, patienceMs, signal: stop, onProgress });
    await sample();
    if (fill.ending === 'filled') return { ...fill, peakMiB };
    // A dying process breaks its connections a moment before its exit is seen.
    const exit = await Promise.race([server.ended, sleep(200, null)]);
    if (exit === null) return { ...fill, peakMiB };
    const { cause, message } = explainCrash(server.log, exit);
    const detail = cause === 'out-of-memory' ? 'It ran out of memory.' : message;
    return { ...fill, peakMiB, ending: { verdict: 'failed-at-depth', detail } };
  } catch (error) {
    signal.throwIfAborted();
    if (!ranLow.aborted && !skipFill.aborted) throw error;
    return { ending: ranLow.aborted ? RAN_LOW : 'skipped', peakMiB, earlyTokensPerSecond: null };
  } finally {
    clearInterval(timer);
  }
}

function requireGpuInUse({ log }: LlamaProcess, usedMiB: number): void {
  if (usedMiB >= UNUSED_MIB || gpuLayersIn(log) !== null) return;
  throw new OperationError(
    'The server loaded the model without using the GPU. `bakeoff doctor` says why. ' +
      'To calibrate on system memory instead, set CUDA_VISIBLE_DEVICES to an empty value.',
  );
}

/** Layers that the user's own `-ngl` keeps on the CPU are meant to be there. */
function missingLayers({ log }: LlamaProcess, args: readonly string[]): number {
  const [placed = 0, all = 0] = gpuLayersIn(log)?.split('/').map(Number) ?? [];
  const asked = Number(flagValue(args, 'gpuLayers'));
  return Math.max(0, (asked >= 0 ? Math.min(asked, all) : all) - placed);
}
