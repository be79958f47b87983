import type { Activity, ProbeVerdict } from '#shared/calibration';

/** Why a size does not count. */
export interface Refusal {
  verdict: Exclude<ProbeVerdict, 'fits'>;
  detail: string | null;
}

export type FillProgress = Omit<Extract<Activity, { doing: 'filling' }>, 'doing' | 'context'>;

export interface Fill {
  /** `skipped` where the user gave up waiting, or the server has no route that takes token ids. */
  ending: 'filled' | 'skipped' | Refusal;
  peakMiB: number;
  /** Over the first batch, so that fills of any length compare. */
  earlyTokensPerSecond: number | null;
}

export interface LoadedServer {
  /** Tokens that one request really has. */
  given: number;
  trainedContext: number | null;
  /** Layers that were meant for the GPU and are not on it, where the server says. */
  missingLayers: number;
  usedMiB: number;
  /** Runs a nearly full prompt, then generates. */
  fill: (onProgress: (progress: FillProgress) => void) => Promise<Fill>;
  /** Resolves once its memory is free again. */
  unload: () => Promise<void>;
}

/** Loads a model with one slot of `context` tokens. It throws for a failure that no other size would cure. */
export type Prober = (context: number) => Promise<LoadedServer | Refusal>;
