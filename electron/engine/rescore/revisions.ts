import type { Bakeoff, SuiteSummary } from '#shared/bakeoff';
import { plural } from '#shared/format';
import type { Suite } from '#shared/suite';
import { InputError } from '../errors.ts';
import type { Store } from '../store/store.ts';
import { readSuite } from '../store/suites.ts';
import { loadSuite, suiteFileOf } from '../suites/load-suite.ts';
import { openSuite } from '../suites/open-suite.ts';

/** A suite of a bakeoff, and the version that is to take its place. */
export interface Revision {
  summary: SuiteSummary;
  suite: Suite;
  source: string;
}

export interface Revisions {
  revisions: Revision[];
  notes: string[];
}

/** Each suite as its source now has it. A source with a mistake in it throws, before anything has changed. */
export function readRevisions(store: Store, bakeoff: Bakeoff): Revisions {
  const notes: string[] = [];
  const revisions = bakeoff.suites.flatMap((summary): Revision[] => {
    const { name, source } = summary;
    const stored = readSuite(store, summary.id)?.suite;
    if (!stored) {
      notes.push(`"${name}" came without its keys, so its results stay as they are.`);
      return [];
    }
    const suite = suiteFileOf(source) ? loadSuite(source, '.').suite : null;
    if (suite?.name !== name) {
      const reason = suite ? `now holds "${suite.name}"` : 'is gone';
      notes.push(`${source} ${reason}, so the stored version of "${name}" is used.`);
      return [{ summary, suite: stored, source }];
    }
    const known = new Set(stored.cases.map(({ id }) => id));
    const added = suite.cases.filter(({ id }) => !known.has(id)).length;
    if (added > 0)
      notes.push(
        `"${name}" has ${plural(added, 'new case')}. \`bakeoff run FILE --into ${bakeoff.id}\` adds new cases.`,
      );
    return [{ summary, suite, source }];
  });
  return { revisions, notes };
}

/** A bakeoff's suite as `source` has it, which may be a copy of the one that it ran. */
export function revisionFrom({ name, suites }: Bakeoff, source: string): Revision {
  const { suite } = openSuite(source).loaded;
  const summary = suites.find((each) => each.name === suite.name);
  if (!summary) throw new InputError(`"${name}" has no suite "${suite.name}".`);
  return { summary, suite, source };
}

/** Weights are given by domain, and were fixed before the numbers existed. */
export function refuseMovedDomain({ settings }: Bakeoff, { summary, suite }: Revision): void {
  if (typeof settings.weighting === 'string' || suite.domain === summary.domain) return;
  throw new InputError(
    `The domain of "${suite.name}" was "${summary.domain}" when this bakeoff's weights were fixed. Put it back, or start a new bakeoff.`,
  );
}
