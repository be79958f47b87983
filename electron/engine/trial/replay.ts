import type { Harness } from '#shared/harness';
import type { Task } from '#shared/suite';
import { emptyReply, type Reply, type Trace } from '#shared/trace';
import { playTrial } from './kinds.ts';
import type { Exchange } from './loop.ts';

const MOST_STEPS = 50;

/** Runs the real loop, world and checks on scripted replies, with no server. Past the script's end the model is silent. */
export async function replay(task: Task, replies: readonly Partial<Reply>[], harness?: Harness): Promise<Trace> {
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
  const limits = { steps: Math.max(MOST_STEPS, replies.length + 1), outputTokens: Infinity, context: null };
  return (await playTrial(task, { ask, settings: {}, limits, harness })).checked;
}
