import { type Bakeoff, isSimulated, NOT_COMPARABLE } from '../bakeoff.ts';
import { formatList } from '../format.ts';
import { contestantColour } from '../palette.ts';
import { inStandingOrder } from '../standings-text.ts';
import type { ContestantStanding, Standings, Weighting } from '../statistics/standings.ts';
import type { TrialFilter } from '../trial.ts';
import type { Row } from './blocks.ts';

/** Something for each contestant, best first. `row` is its name and colour, and selects its trials. */
export function eachContestant<Item>(
  { contestants }: Standings,
  describe: (standing: ContestantStanding, row: Row & { filter: TrialFilter }) => Item,
): Item[] {
  return inStandingOrder(contestants).map((standing) => {
    const { name } = standing;
    return describe(standing, {
      text: name,
      colour: contestantColour(contestants, name),
      filter: { contestant: [name] },
    });
  });
}

export function weightingName(weighting: Weighting): string {
  if (typeof weighting === 'object') return 'Weighted';
  return weighting === 'equal' ? 'Equal-weighted' : 'Pooled';
}

/** Goes wherever these results go. Null if no contestant is simulated. */
export function simulationNote({ contestants }: Pick<Bakeoff, 'contestants'>): string | null {
  const names = contestants.filter(isSimulated).map(({ name }) => name);
  if (names.length === 0) return null;
  const who = names.length === contestants.length ? 'every contestant' : formatList(names);
  return `Simulated: ${who}. No model produced these scores or times.`;
}

/** Goes wherever these results go. Null if every suite ran in its own words. */
export function wordingNote({ suites }: { suites: readonly { name: string }[] }): string | null {
  const names = suites.flatMap(({ name }) =>
    name.endsWith(NOT_COMPARABLE) ? name.slice(0, -NOT_COMPARABLE.length) : [],
  );
  if (names.length === 0) return null;
  return `Not comparable with the benchmark's own results: ${formatList(names)} ran with Bakeoff's prompt and tool descriptions.`;
}
