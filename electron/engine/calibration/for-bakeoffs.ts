import type { Entry } from '#shared/bakeoff-file';
import type { Calibration } from '#shared/calibration';
import { fairContext } from '#shared/fair-context';
import { llamaServerPath } from '../serving/llama-process.ts';
import type { Store } from '../store/store.ts';
import { freshCalibration } from './basis.ts';

export async function calibrationOf(store: Store, entry: Entry, signal: AbortSignal): Promise<Calibration | null> {
  const { gguf, args, base } = entry;
  return gguf ? freshCalibration(store, { path: gguf, program: llamaServerPath(), args, base }, signal) : null;
}

/** Null unless every model that would take it is calibrated, since a size that suits the others could crash the rest. */
export async function calibratedContext(
  store: Store,
  entries: readonly Entry[],
  signal: AbortSignal,
): Promise<number | null> {
  const takers = entries.filter(({ gguf, context }) => gguf && context === undefined);
  const calibrations = await Promise.all(takers.map((entry) => calibrationOf(store, entry, signal)));
  return calibrations.every((each) => each !== null) ? fairContext(calibrations) : null;
}
