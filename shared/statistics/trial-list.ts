import type { Cause, Outcome } from '../causes.ts';

/** `contestant` and `case` are indexes into a score table's lists; `run` counts from 1. */
export interface TableTrial {
  contestant: number;
  case: number;
  run: number;
  outcome: Outcome;
}

/** An array is one. */
export interface TrialList<Trial = TableTrial> {
  readonly length: number;
  at: (index: number) => Trial | undefined;
  forEach: (visit: (trial: Trial, index: number) => void) => void;
}

type CausedTrial = TableTrial & { cause: Cause | null };
type Judgement = Pick<CausedTrial, 'outcome' | 'cause'>;

const FIELDS = 4;

/** Holds a trial in 16 bytes, where an object takes 64 and keeps the garbage collector busy. */
export class CompactTrials implements TrialList<CausedTrial> {
  length = 0;
  private readonly fields: Uint32Array;
  private readonly judgements: Judgement[] = [];

  constructor(capacity: number) {
    this.fields = new Uint32Array(FIELDS * capacity);
  }

  /** The number that stands for an outcome and its cause in `add`. */
  codeOf(outcome: Outcome, cause: Cause | null): number {
    const known = this.judgements.findIndex((each) => each.outcome === outcome && each.cause === cause);
    return known >= 0 ? known : this.judgements.push({ outcome, cause }) - 1;
  }

  add(contestant: number, caseIndex: number, run: number, code: number): void {
    const start = FIELDS * this.length++;
    this.fields[start] = contestant;
    this.fields[start + 1] = caseIndex;
    this.fields[start + 2] = run;
    this.fields[start + 3] = code;
  }

  at(index: number): CausedTrial | undefined {
    return index < this.length ? this.read(index) : undefined;
  }

  forEach(visit: (trial: CausedTrial, index: number) => void): void {
    for (let index = 0; index < this.length; index++) visit(this.read(index), index);
  }

  private read(index: number): CausedTrial {
    const { fields } = this;
    const start = FIELDS * index;
    const judgement = this.judgements[fields[start + 3] ?? -1];
    if (!judgement) throw new RangeError(`There is no room for trial ${index}.`);
    const { outcome, cause } = judgement;
    return {
      contestant: fields[start] ?? 0,
      case: fields[start + 1] ?? 0,
      run: fields[start + 2] ?? 0,
      outcome,
      cause,
    };
  }
}
