import { toList } from '#shared/collections';
import { isJsonObject } from '#shared/json';
import type { Difference } from '#shared/verdict';
import { readNumeral } from '../scoring/numbers.ts';
import { isScalar, plainText } from '../scoring/spelling.ts';

const LONGEST_WRAPPING = 25;
const ASKS_FOR_A_FORM = /\b(?:only|just the|exactly|nothing else|(?:one|single) (?:word|number|letter)|no other)\b/i;
const DOUBT = new Set(['not', 'no', 'never', 'cannot', 't', 'or', 'but', 'maybe']);
const OPPOSITES = new Set(['yes', 'no', 'true', 'false']);

/** Words and whole numbers: "-1.5" is never mistaken for "15". */
function tokensOf(value: unknown): string[] {
  const text = isScalar(value)
    ? plainText(value)
        .replace(/(?<!\w)\*\*([^*]+)\*\*(?!\w)/g, '$1')
        .normalize('NFD')
        .replace(/(?<=[a-z])\p{M}/gu, '')
    : '';
  const tokens = text.match(/(?<![\p{L}\d])-\d+(?:\.\d+)?|\d+(?:\.\d+)?|[\p{L}\p{M}]+|[+#*/<>=]/gu) ?? [];
  return tokens.map((token) => (/\d/.test(token) ? (readNumeral(token) ?? token) : token));
}

/** A value without its letter case, punctuation, spacing and order of fields. */
export function normalised(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(normalised);
  if (isJsonObject(value))
    return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, normalised(inner)]));
  if (!isScalar(value)) return null;
  const tokens = tokensOf(value);
  return tokens.length === 0 ? value : tokens.join(' ').replace(/(?<=\p{L}) (?=\p{L})/gu, '');
}

/** The values that a key allows, where it spells them out. */
function optionsOf(expected: unknown): unknown[] {
  if (!isJsonObject(expected)) return [expected];
  const options = expected.$any_of ?? expected.any_of ?? expected.$exactly ?? expected.$optional;
  if (options === undefined) return [expected.$unordered ?? expected];
  return '$any_of' in expected || 'any_of' in expected ? toList(options).flatMap(optionsOf) : optionsOf(options);
}

function isSameButForForm(expected: unknown, got: unknown): boolean {
  return optionsOf(expected).some((wanted) => {
    if (Array.isArray(wanted) || Array.isArray(got)) {
      const [a, b] = [toList(wanted), toList(got)];
      return a.length === b.length && a.every((item, index) => isSameButForForm(item, b[index]));
    }
    if (isJsonObject(wanted)) {
      const fields = Object.entries(wanted);
      return (
        isJsonObject(got) &&
        fields.length === Object.keys(got).length &&
        fields.every(([name, inner]) => isSameButForForm(inner, got[name]))
      );
    }
    return isScalar(wanted) && isScalar(got) && normalised(wanted) === normalised(got);
  });
}

/** The expected answer inside a short sentence that neither doubts it nor offers another. */
function isWrapped(expected: unknown, got: unknown, prompt: string): boolean {
  const [said, asked] = [tokensOf(got), new Set(tokensOf(prompt))];
  if (said.length > LONGEST_WRAPPING || ASKS_FOR_A_FORM.test(prompt)) return false;
  return optionsOf(expected).some((option) => {
    const wanted = tokensOf(option);
    const at = said.findIndex((_token, start) => wanted.every((token, index) => said[start + index] === token));
    if (wanted.length === 0 || at < 0) return false;
    const rest = said.toSpliced(at, wanted.length);
    if (OPPOSITES.has(wanted.join(' ')))
      return (at === 0 || said[at - 1] === 'is') && !rest.some((token) => OPPOSITES.has(token));
    return !rest.some((token) => DOUBT.has(token) || (/\d/.test(token) && !asked.has(token)));
  });
}

/** Whether every difference from the key is one of spelling, punctuation or wrapping. */
export function differsOnlyInForm(differences: readonly Difference[], prompt: string): boolean {
  return (
    differences.length > 0 &&
    differences.every(
      ({ at, expected, got }) =>
        isSameButForForm(expected, got) || (at === 'reply' && isWrapped(expected, got, prompt)),
    )
  );
}
