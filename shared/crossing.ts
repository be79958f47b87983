import type { Contestant } from './bakeoff.ts';
import { modelNameOf } from './bakeoff-file.ts';
import { groupBy } from './collections.ts';
import { canonicalJson } from './json.ts';
import type { Crossing } from './statistics/attribution.ts';

/** The model with the most harnesses, and every other model that ran under all of those. Null if none has two. */
export function crossingOf(contestants: readonly Contestant[]): Crossing | null {
  const entrants = contestants.flatMap(({ entry }, index) => {
    if (!entry) return [];
    const { name, harness, profile, ...served } = entry;
    const model = modelNameOf(entry);
    const plain = Object.keys(harness).length === 0 ? 'no aids' : `the harness of ${name}`;
    const modelKey = canonicalJson([served, model === name ? null : model]);
    return [{ index, model, modelKey, harness: profile ?? plain, key: canonicalJson([profile ?? null, harness]) }];
  });
  const rows = [...groupBy(entrants, ({ modelKey }) => modelKey).values()].map((members) =>
    members.filter(({ key }, at) => members.findIndex((other) => other.key === key) === at),
  );
  const [fullest = []] = rows.toSorted((a, b) => b.length - a.length);
  if (fullest.length < 2) return null;
  // A contestant's own settings lie under each profile, so profiles of different models match by name.
  const complete = rows
    .map((row) =>
      fullest.flatMap(
        (wanted) => row.find(({ key, harness }) => key === wanted.key || harness === wanted.harness) ?? [],
      ),
    )
    .filter((row) => row.length === fullest.length);
  return {
    models: complete.map(([first]) => first?.model ?? ''),
    harnesses: fullest.map(({ harness }) => harness),
    contestants: complete.map((row) => row.map(({ index }) => index)),
  };
}
