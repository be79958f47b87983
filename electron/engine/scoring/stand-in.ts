import { everyStep, type Trace } from '#shared/trace';

/** The first reply that names another model than the server's first reply did. */
export function findStandIn(trace: Trace): { step: number; summary: string } | null {
  const { expectedModel } = trace;
  const other = everyStep(trace).find(({ step }) => step.reply.model !== null && step.reply.model !== expectedModel);
  if (expectedModel === undefined || !other) return null;
  return { step: other.index, summary: `"${other.step.reply.model}" answered in place of "${expectedModel}".` };
}
