import type { Contestant } from '#shared/bakeoff';
import type { Entry } from '#shared/bakeoff-file';
import type { Store } from '../store/store.ts';
import type { PendingSuite } from './pending.ts';
import type { Subject } from './preflight.ts';
import type { Tracker } from './progress.ts';

/** A contestant's turn, lent to a protocol that decides stage by stage whether it goes on. */
export interface Turn {
  store: Store;
  bakeoffId: string;
  contestant: Contestant;
  entry: Entry;
  work: PendingSuite[];
  tracker: Tracker;
  isPausing: () => boolean;
  /** Says it in the contestant's log and to whoever follows the run. */
  say: (text: string) => void;
  /** Loads the model and keeps it for as long as `use` takes. A lost server ends the turn, and records no trial. */
  withModel: (use: (subject: Subject) => Promise<void>) => Promise<void>;
  /** Starts no further trial once `isOver`, which is asked after each is recorded. */
  runTrials: (subject: Subject, suites: PendingSuite[], isOver: () => boolean) => Promise<void>;
}
