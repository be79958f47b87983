import { median } from 'simple-statistics';
import { groupBy, sumBy } from '#shared/collections';
import type { SignedTrial } from '../store/signatures.ts';

export type Witness = SignedTrial;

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

/** What the rules that compare contestants look at for one case. */
export interface Evidence {
  /** One for each model with a measured trial. */
  showings: Showing[];
  /** The median steps of its passes, and how many models those came from. */
  passes: { steps: number; models: number };
  /** The models that gave each long reply, in any case. */
  authors: ReadonlyMap<string | undefined, readonly string[]>;
}

const FEWEST_OTHER_CASES = 3;

const measuredByModel = (trials: readonly Witness[]): Map<string, Witness[]> =>
  groupBy(
    trials.filter(({ outcome }) => outcome !== 'unmeasured'),
    ({ model }) => model,
  );
const scoreOf = (runs: readonly Witness[]): number =>
  sumBy(runs, ({ outcome }) => Number(outcome === 'pass')) / runs.length;

export function byCase(trials: readonly Witness[]): Iterable<Witness[]> {
  return groupBy(trials, ({ caseId }) => caseId).values();
}

/** The little that must be known of a whole bakeoff before any one case can be judged. */
export class Survey {
  private readonly totals = new Map<string, { score: number; cases: number }>();
  private readonly authors = new Map<string | undefined, string[]>();

  /** All of a case's trials must come in one call. */
  add(trials: readonly Witness[]): this {
    for (const ofCase of byCase(trials)) {
      for (const [model, runs] of measuredByModel(ofCase)) {
        const { score, cases } = this.totals.get(model) ?? { score: 0, cases: 0 };
        this.totals.set(model, { score: score + scoreOf(runs), cases: cases + 1 });
        for (const { signature } of runs) {
          if (!signature.prose) continue;
          const authors = this.authors.get(signature.prose) ?? [];
          if (!authors.includes(model)) this.authors.set(signature.prose, authors.concat(model));
        }
      }
    }
    return this;
  }

  evidenceFor(ofCase: readonly Witness[]): Evidence {
    const showings = Array.from(measuredByModel(ofCase), ([model, runs]): Showing => {
      const [score, total] = [scoreOf(runs), this.totals.get(model)];
      const acted = runs.filter(({ signature }) => signature.act);
      return {
        score,
        strength: total && total.cases > FEWEST_OTHER_CASES ? (total.score - score) / (total.cases - 1) : null,
        acts: new Set(acted.map(({ signature }) => signature.act ?? '')),
        hasAnswered: acted.some(({ signature }) => !signature.isIdle),
      };
    });
    const passed = ofCase.filter(({ outcome }) => outcome === 'pass');
    const steps = passed.length > 0 ? median(passed.map((trial) => trial.steps ?? 0)) : 0;
    const models = showings.filter(({ score }) => score > 0).length;
    return { showings, passes: { steps, models }, authors: this.authors };
  }
}
