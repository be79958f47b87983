import { ServerLost } from './server.ts';

const MOST_LOADS = 6;
const REPEAT_WITHIN_MS = 15_000;

/** A load failed, and its log does not say why. */
export class CauseLost extends ServerLost {}

/**
 * llama-server exits without waiting for its logging thread, so on a busy machine the lines that say why a load failed
 * are often never written. Where failing is quick, this loads again to get them.
 */
export async function repeatForCause<Loaded>(load: () => Promise<Loaded>): Promise<Loaded> {
  const deadline = Date.now() + REPEAT_WITHIN_MS;
  for (let loads = 1; ; loads++) {
    try {
      return await load();
    } catch (error) {
      if (!(error instanceof CauseLost) || loads === MOST_LOADS || Date.now() > deadline) throw error;
    }
  }
}
