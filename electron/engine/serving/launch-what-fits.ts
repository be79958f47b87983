import type { Entry } from '#shared/bakeoff-file';
import { formatCount } from '#shared/format';
import { CONTEXT_STEP, HEADROOM_MIB, predictCeiling } from '#shared/memory-prediction';
import type { ModelInfo } from '#shared/model';
import { cacheTypesIn, type Layout } from './llama-arguments.ts';
import { launchLlama, type LlamaProcess } from './llama-process.ts';
import { type ServerHooks, ServerLost } from './server.ts';

const SMALLEST_CONTEXT = 4096;

interface Attempt {
  model: ModelInfo;
  entry: Entry;
  /** Is changed to what worked. */
  layout: Layout;
  freeMiB: number;
  /** The context is the bakeoff's wish, which neither the user nor a measurement has fixed for this model. */
  mayShrink: boolean;
}

/** Extra slots and a shared context are our ideas, so they must never be why a model fails to load. */
export async function launchWhatFits(attempt: Attempt, hooks: ServerHooks): Promise<LlamaProcess> {
  for (;;) {
    try {
      return await launchLlama(attempt.model.path, attempt.entry, attempt.layout, hooks);
    } catch (error) {
      // A server that the system kills for its memory has no chance to say so.
      const mayBeMemory =
        error instanceof ServerLost && (error.fault.cause === 'out-of-memory' || error.message.includes('SIGKILL'));
      const smaller = mayBeMemory ? smallerLayout(attempt) : null;
      if (!smaller) throw error;
      hooks.log(`That did not fit. Loading again with one slot of ${formatCount(smaller.context)} tokens.`);
      Object.assign(attempt.layout, smaller);
    }
  }
}

function smallerLayout({ model, entry, layout: { context, slots }, freeMiB, mayShrink }: Attempt): Layout | null {
  if (slots > 1) return { context, slots: 1 };
  const predicted = predictCeiling(model, freeMiB - HEADROOM_MIB, { ...cacheTypesIn(entry.args), slots }).tokens;
  const next = predicted < context ? predicted : Math.floor(context / 2 / CONTEXT_STEP) * CONTEXT_STEP;
  return mayShrink && next >= SMALLEST_CONTEXT ? { context: next, slots } : null;
}
