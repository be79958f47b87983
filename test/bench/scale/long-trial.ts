import { saveContestant } from '#engine/store/contestants';
import type { Store } from '#engine/store/store';
import { listCases } from '#engine/store/suites';
import { readTrial } from '#engine/store/trial-queries';
import { insertTrial } from '#engine/store/trials';

export const STEPS = 500;

/** A trial of 500 steps, one of which has a tool result of 1 MB. */
export function addLongTrial(store: Store, bakeoff: string) {
  const trace = readTrial(store, 1).trace!;
  const first = trace.steps[0]!;
  const resultOf = (index: number) =>
    index === STEPS / 2 ? 'A line of a long log.\n'.repeat(48_000) : `Result ${index}`;
  const steps = Array.from({ length: STEPS }, (_, index) => ({
    ...first,
    added: index === 0 ? first.added : [{ role: 'tool' as const, content: resultOf(index - 1) }],
    results: [{ callId: 'call-1', content: resultOf(index), isError: index % 40 === 0, changes: [] }],
  }));
  const place = {
    contestantId: saveContestant(store, bakeoff, 'long', null),
    caseId: listCases(store, bakeoff)[0]!.id,
    run: 1,
  };
  const verdict = { outcome: 'fail', cause: 'step-limit', summary: 'A made-up failure.' } as const;
  return store.write(() => insertTrial(store, { ...place, verdict, trace: { ...trace, steps } }));
}
