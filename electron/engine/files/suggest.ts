import { closest, distance } from 'fastest-levenshtein';
import { formatList } from '#shared/format';

const MOST_LISTED = 16;

/** The fix for a word that is none of `choices`: the likely one, or else all of them. */
export function suggest(word: string, choices: readonly string[]): string {
  if (choices.length === 0) return 'There are none to choose from.';
  const lowered = word.toLowerCase();
  const nearest = choices.find((choice) => choice.toLowerCase() === lowered) ?? closest(lowered, choices);
  const isNear = distance(lowered, nearest.toLowerCase()) <= Math.min(word.length - 1, Math.max(2, word.length / 3));
  if (isNear || choices.length > MOST_LISTED) return `Did you mean "${nearest}"?`;
  const quoted = choices.map((choice) => `"${choice}"`);
  return `Use ${formatList(quoted, 'or')}.`;
}
