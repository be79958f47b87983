import { release } from 'node:os';
import {
  budgetOf,
  type Calibration,
  type CalibrationOptions,
  type CandidateProgress,
  referenceOf,
} from '#shared/calibration';
import { formatMebibytes } from '#shared/format';
import type { MemoryReading } from '#shared/hardware';
import { InputError, messageOf, OperationError } from '../errors.ts';
import { readMemory } from '../hardware/memory.ts';
import { findProgram } from '../programs.ts';
import { saveCalibration } from '../store/calibrations.ts';
import { tryLock } from '../store/locks.ts';
import type { Store } from '../store/store.ts';
import { basisOf } from './basis.ts';
import type { Candidate } from './candidate.ts';
import { Forecast } from './forecast.ts';
import { measuredLine } from './next-size.ts';
import { findCeiling } from './search.ts';
import { serverProber } from './server-prober.ts';

/** Where the driver spills into shared memory instead of failing, a full card is the only sign of it. */
const SPILL_MARGIN_MIB = 512;

export interface CalibrationHooks {
  signal: AbortSignal;
  /** Aborting it ends the fill in progress and skips the rest. */
  skipFill?: AbortSignal;
  onProgress?: (candidates: CandidateProgress[]) => void;
}

/** Calibrates each in turn and stores each result at once. One that cannot be calibrated does not stop the others. */
export async function calibrate(
  store: Store,
  candidates: readonly Candidate[],
  options: CalibrationOptions,
  hooks: CalibrationHooks,
): Promise<CandidateProgress[]> {
  requireRoom(await readMemory(), options);
  const unlock = tryLock(store, 'gpu', 500);
  if (!unlock) throw new OperationError('A run or another calibration is using the GPU. Try again when it ends.');
  const turns = candidates.map((candidate) => {
    const [name, path] = [candidate.name, referenceOf(candidate)];
    const progress: CandidateProgress = { name, path, probes: [], activity: null, calibration: null, problem: null };
    return { candidate, progress };
  });
  const all = turns.map(({ progress }) => progress);
  try {
    for (const { candidate, progress } of turns) {
      const update = (changes: Partial<CandidateProgress>): void => {
        Object.assign(progress, changes);
        hooks.onProgress?.(all);
      };
      try {
        const calibration = await measure(candidate, options, hooks, update);
        saveCalibration(store, calibration);
        update({ calibration, activity: null });
      } catch (error) {
        update({ problem: hooks.signal.aborted ? null : messageOf(error), activity: null });
        if (hooks.signal.aborted) throw new OperationError('The calibration was cancelled. Finished models are kept.');
      }
    }
    return all;
  } finally {
    unlock();
  }
}

/** What one server may hold on this machine. */
export function budgetHere(memory: MemoryReading, options: CalibrationOptions): number {
  const maySpill =
    process.platform === 'win32' || /microsoft/i.test(release()) || 'GGML_CUDA_ENABLE_UNIFIED_MEMORY' in process.env;
  return Math.max(0, Math.min(budgetOf(memory, options), maySpill ? memory.freeMiB - SPILL_MARGIN_MIB : Infinity));
}

function requireRoom(memory: MemoryReading, options: CalibrationOptions): void {
  if (budgetHere(memory, options) > 0) return;
  const available = formatMebibytes(Math.min(memory.freeMiB, options.memoryLimitMiB ?? Infinity));
  const headroom = formatMebibytes(options.headroomMiB);
  throw new InputError(`A headroom of ${headroom} leaves nothing of the ${available} available. Lower the headroom.`);
}

async function measure(
  candidate: Candidate,
  options: CalibrationOptions,
  { signal, skipFill = new AbortController().signal }: CalibrationHooks,
  update: (changes: Partial<CandidateProgress>) => void,
): Promise<Calibration> {
  const { name, path, model, program, args, base } = candidate;
  update({ activity: { doing: 'hashing' } });
  const basis = await basisOf(candidate, signal);
  const baseline = await readMemory();
  const budgetMiB = budgetHere(baseline, options);
  const forecast = new Forecast(model, args);
  const { longest, predictMiB } = forecast;
  const probes: Calibration['probes'] = [];
  const found = await findCeiling(serverProber(candidate, { baseline, predictMiB, signal, skipFill }), {
    budgetMiB,
    longest,
    predictMiB,
    isOnGpu: baseline.source === 'nvidia',
    shouldFill: () => !options.skipFill && !skipFill.aborted,
    onActivity: (activity) => update({ activity }),
    onProbe(probe) {
      probes.push(probe);
      update({ probes });
    },
  });
  return {
    name,
    path,
    entry: candidate.entry,
    ...found,
    predicted: forecast.ceiling(budgetMiB).tokens,
    budgetMiB,
    memorySource: baseline.source,
    mebibytesPerToken: measuredLine(probes)?.mebibytesPerToken || (predictMiB(longest) - predictMiB(0)) / longest,
    withSmallerCache: forecast.withSmallerCache(found.ceiling),
    options,
    args,
    base,
    program,
    isOwnProgram: program !== findProgram('llama-server'),
    basis,
    measuredAt: Date.now(),
  };
}
