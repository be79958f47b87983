import type { Progress } from '#shared/bakeoff';
import { groupBy, sumBy } from '#shared/collections';

const FEWEST_FOR_ETA = 3;

/** One contestant's part of a run. */
export class Tracker {
  doing: string | null = null;
  /** Says why trials are not finishing, where there is a reason. */
  holdup: () => string | null = () => null;
  done = 0;
  private timed = 0;
  private firstAt: number | null = null;
  private lastAt = 0;

  constructor(
    readonly contestant: string,
    readonly host: string,
    public total: number,
  ) {}

  /** Pace is timed from the end of the first trial, which leaves out the load and the cold prompt. */
  countTrial(): void {
    this.done++;
    this.lastAt = performance.now();
    if (this.firstAt === null) this.firstAt = this.lastAt;
    else this.timed++;
  }

  get msPerTrial(): number | null {
    return this.firstAt !== null && this.timed >= FEWEST_FOR_ETA ? (this.lastAt - this.firstAt) / this.timed : null;
  }
}

/** Hosts work side by side, so the slowest sets the ETA. A contestant not yet timed is assumed to be like the others. */
export function progressOf(trackers: readonly Tracker[]): Progress {
  const paces = trackers.flatMap(({ msPerTrial }) => msPerTrial ?? []);
  const usual = sumBy(paces, (pace) => pace) / paces.length;
  const leftByHost = [...groupBy(trackers, ({ host }) => host).values()].map((lane) =>
    sumBy(lane, ({ total, done, msPerTrial }) => (total - done) * (msPerTrial ?? usual)),
  );
  return {
    done: sumBy(trackers, ({ done }) => done),
    total: sumBy(trackers, ({ total }) => total),
    etaMs: paces.length > 0 ? Math.round(Math.max(...leftByHost)) : null,
    activity: trackers.flatMap(({ contestant, doing, holdup }) =>
      doing ? [{ contestant, doing: holdup() ?? doing }] : [],
    ),
  };
}
