import { shorten } from '#shared/format';
import type { JsonObject } from '#shared/json';
import type { Tool } from '#shared/suite/tool-call';
import type { Difference } from '#shared/verdict';
import { numberOf, reprOf, textOf, withPlainNumbers } from './values.ts';

const ANY_OF = /_any_of$/;
const TOLERANCE = 0.01;

/** Only the key's own arguments count. `name_any_of` lists the values that `name` may have. */
export function differencesByText(
  { name: tool }: Pick<Tool, 'name'>,
  expected: JsonObject,
  got: JsonObject,
): Difference[] {
  return Object.entries(expected).flatMap(([key, wanted]) => {
    const name = key.replace(ANY_OF, '');
    const value = Object.hasOwn(got, name) ? got[name] : undefined;
    if (value != null && (name === key ? isAlike(wanted, value) : isAmong(wanted, value))) return [];
    const shown = withPlainNumbers(value);
    const hidesFloat = reprOf(shown) !== reprOf(value);
    const note = hidesFloat ? `written as ${shorten(reprOf(value), 60)}, it is not ${reprOf(wanted)}` : undefined;
    return { at: `${tool}.${name}`, expected: withPlainNumbers(wanted), got: shown, note };
  });
}

export function exampleByText(expected: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(expected).map(([key, wanted]) => [
      key.replace(ANY_OF, ''),
      ANY_OF.test(key) && Array.isArray(wanted) ? wanted[0] : wanted,
    ]),
  );
}

function normalised(value: unknown): string {
  return textOf(value).trim().toLowerCase();
}

function isAmong(options: unknown, value: unknown): boolean {
  return !Array.isArray(options) || options.some((option) => normalised(option) === normalised(value));
}

function isAlike(wanted: unknown, value: unknown): boolean {
  const [a, b] = [numberOf(wanted), numberOf(value)];
  if (a !== null && b !== null) return Math.abs(a - b) <= TOLERANCE;
  const unordered = (items: unknown[]): string =>
    JSON.stringify(items.map((item) => textOf(item).toLowerCase()).sort());
  if (Array.isArray(wanted) && Array.isArray(value)) return unordered(wanted) === unordered(value);
  return normalised(wanted) === normalised(value);
}
