import { median } from 'simple-statistics';
import { groupBy, sumBy } from '#shared/collections';
import type { SignedTrial } from '../store/signatures.ts';

/** A trial, and the model behind its contestant. Configurations of one model share that name. */
export type Witness = SignedTrial & { model: string };

/** How one model did on one case. */
export interface Showing {
  score: number;
  /** Its score on all the other cases; null where there are too few to say. */
  strength: number | null;
  /** The `act` of each of its failures that has one. */
  acts: Set<string>;
  /** One of those was a wrong answer, rather than the lack of one. */
  hasAnswered: boolean;
}

export interface CaseEvidence {
  /** One for each model with a measured trial. */
  showings: Showing[];
  /** The median steps of its passes, and how many models those came from. */
  passes: { steps: number; models: number };
}

export interface Evidence {
  cases: ReadonlyMap<number, CaseEvidence>;
  /** How many models gave each long reply. */
  authors: ReadonlyMap<string | undefined, number>;
}

const FEWEST_OTHER_CASES = 3;

const countModels = (trials: readonly Witness[]): number => new Set(trials.map(({ model }) => model)).size;

/** What the rules that compare contestants look at, gathered once for a whole bakeoff. */
export function gatherEvidence(trials: readonly Witness[]): Evidence {
  const measured = trials.filter(({ outcome }) => outcome !== 'unmeasured');
  const showings = new Map<number, Showing[]>();
  for (const own of groupBy(measured, ({ model }) => model).values()) {
    const scored = [...groupBy(own, ({ caseId }) => caseId)].map(([caseId, runs]) => ({
      caseId,
      score: sumBy(runs, ({ outcome }) => Number(outcome === 'pass')) / runs.length,
      acts: new Set(runs.flatMap(({ signature }) => signature.act ?? [])),
      hasAnswered: runs.some(({ signature }) => signature.act && !signature.isIdle),
    }));
    const [total, others] = [sumBy(scored, ({ score }) => score), scored.length - 1];
    for (const { caseId, ...showing } of scored) {
      const strength = others >= FEWEST_OTHER_CASES ? (total - showing.score) / others : null;
      showings.set(caseId, [...(showings.get(caseId) ?? []), { ...showing, strength }]);
    }
  }
  const passes = groupBy(
    measured.filter(({ outcome }) => outcome === 'pass'),
    ({ caseId }) => caseId,
  );
  const cases = [...showings].map(([caseId, each]): [number, CaseEvidence] => {
    const passed = passes.get(caseId) ?? [];
    const steps = passed.length > 0 ? median(passed.map((trial) => trial.steps ?? 0)) : 0;
    return [caseId, { showings: each, passes: { steps, models: countModels(passed) } }];
  });
  const byProse = groupBy(
    measured.filter(({ signature }) => signature.prose),
    ({ signature }) => signature.prose,
  );
  return { cases: new Map(cases), authors: new Map([...byProse].map(([prose, alike]) => [prose, countModels(alike)])) };
}
