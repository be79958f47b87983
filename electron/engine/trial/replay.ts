import { emptyReply, type Trace } from '#shared/trace';
import type { ScriptedReply } from '../suites/reference.ts';
import { type Exchange, runTrial, type World } from './loop.ts';

/** Runs the real loop on scripted replies, with no server. Past the script's end the model is silent. */
export function replay(world: World, replies: readonly Partial<ScriptedReply>[]): Promise<Trace> {
  let turn = 0;
  const ask = (): Promise<Exchange> =>
    Promise.resolve({
      startedAt: Date.now(),
      reply: { ...emptyReply(), finishReason: 'stop', ...replies[turn++] },
      response: { status: 200, body: '' },
      fault: null,
      retries: [],
      concurrency: 1,
    });
  return runTrial(world, ask, {}, { steps: replies.length + 1, outputTokens: Infinity, context: null });
}
