import { groupBy } from '#shared/collections';
import { fingerprint } from '../hash.ts';
import type { Store } from '../store/store.ts';
import { type CaseRow, readSuite } from '../store/suites.ts';

export interface Matches {
  /** The same case in each bakeoff. */
  pairs: [CaseRow, CaseRow][];
  /** Cases left out because their name is the same and their content is not. */
  changed: number;
  /** Pairs matched by name alone, because a side was imported without its content. */
  unchecked: number;
}

export function matchCases(store: Store, first: CaseRow[], second: CaseRow[]): Matches {
  const suiteIds = new Set([...first, ...second].map(({ suiteId }) => suiteId));
  const suites = new Map([...suiteIds].map((id) => [id, readSuite(store, id)]));
  const contentOf = ({ suiteId, name }: CaseRow): string | null => {
    const task = suites.get(suiteId)?.tasks.get(name);
    return task ? fingerprint(task) : null;
  };
  const keyOf = ({ domain, name }: CaseRow): string => JSON.stringify([domain, name]);

  const waiting = groupBy(second, keyOf);
  const matches: Matches = { pairs: [], changed: 0, unchecked: 0 };
  for (const row of first) {
    const namesakes = waiting.get(keyOf(row)) ?? [];
    if (namesakes.length === 0) continue;
    const content = contentOf(row);
    const contents = namesakes.map(contentOf);
    const place = contents.findIndex((other) => content === null || other === null || other === content);
    const [match] = place < 0 ? [] : namesakes.splice(place, 1);
    if (!match) matches.changed++;
    else matches.pairs.push([row, match]);
    if (match && (content === null || contents[place] === null)) matches.unchecked++;
  }
  return matches;
}
