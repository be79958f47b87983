import type { AgentTask } from '#shared/suite/agent';
import { emptyReply } from '#shared/trace';
import type { Ask } from '../loop.ts';

/** Plays the case's faults that strike between the loop and the model. */
export function injectReplyFaults({ faults }: AgentTask, ask: Ask): Ask {
  let step = 0;
  return async (request) => {
    step++;
    const kind = faults.find((fault) => 'step' in fault && fault.step === step)?.kind;
    if (kind === 'empty-reply') {
      const reply = { ...emptyReply(), finishReason: 'stop' };
      return {
        startedAt: Date.now(),
        reply,
        response: { status: null, body: '' },
        fault: null,
        retries: [],
        concurrency: 1,
        isInjected: true,
      };
    }
    if (kind !== 'dropped-stream') return ask(request);
    // A dropped stream is retried whole, so all that the trial can show of it is the retry.
    const exchange = await ask(request);
    const dropped = { cause: 'server-error', message: 'The case injected a dropped stream.' } as const;
    return { ...exchange, retries: [dropped, ...exchange.retries] };
  };
}
