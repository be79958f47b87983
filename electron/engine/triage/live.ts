import { requestAt, type Trace } from '#shared/trace';
import { InputError, OperationError } from '../errors.ts';
import { borrowServer } from '../runner/borrow-server.ts';
import { render, type Subject } from '../runner/preflight.ts';
import { readBakeoff } from '../store/bakeoffs.ts';
import type { Store } from '../store/store.ts';
import { readTrial } from '../store/trial-queries.ts';
import type { Exchange } from '../trial/loop.ts';

/** Loading a model is the slow part, so one loan renders the steps around the one asked for as well. */
const NEIGHBOURS = 5;

export interface StepPlace {
  trial: number;
  step: number;
}

interface Live {
  /** The contestant's settings that are no longer the recorded ones. */
  changed: string[];
}
export type RenderedPrompts = Live & { prompts: Record<number, string> };
export type SecondReply = Live & { exchange: Exchange };

function withServerOf<Result>(
  store: Store,
  place: StepPlace,
  signal: AbortSignal,
  use: (subject: Subject, trace: Trace) => Promise<Result>,
): Promise<Result & Live> {
  const { trace, ...trial } = readTrial(store, place.trial);
  const bakeoff = readBakeoff(store, trial.bakeoff);
  const contestant = bakeoff.contestants.find(({ name }) => name === trial.contestant);
  if (!contestant || !trace?.steps[place.step])
    throw new InputError(`Trial ${trial.id} has no step ${place.step + 1}.`);
  return borrowServer(store, { bakeoff, contestant, signal }, async (subject, changed) => ({
    ...(await use(subject, trace)),
    changed,
  }));
}

/** The text that the server's chat template makes of a step's request, by step. */
export async function renderPrompts(store: Store, place: StepPlace, signal: AbortSignal): Promise<RenderedPrompts> {
  return withServerOf(store, place, signal, async (subject, trace) => {
    const prompts: Record<number, string> = {};
    for (const index of [...trace.steps.keys()].filter((each) => Math.abs(each - place.step) <= NEIGHBOURS)) {
      const prompt = await render(subject, requestAt(trace, index));
      if (prompt === null)
        throw new OperationError(
          'This server does not show its rendered prompt. llama-server does, at /apply-template.',
        );
      prompts[index] = typeof prompt === 'string' ? prompt : `(${prompt.message})`;
    }
    return { prompts };
  });
}

/** Sends a step's request again, seed and all. No tool runs and nothing is recorded. */
export async function askAgain(store: Store, place: StepPlace, signal: AbortSignal): Promise<SecondReply> {
  return withServerOf(store, place, signal, async ({ client }, trace) => ({
    exchange: await client.ask(requestAt(trace, place.step)),
  }));
}
