import { compareMoments, isSameMoment, mentions, momentsIn, readMoment } from './moments.ts';
import { isSameNumber, numbersIn, numeralsIn, readNumber, readNumeral } from './numbers.ts';

export type Scalar = string | number | boolean;

export function isScalar(value: unknown): value is Scalar {
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
}

/** Lower case, plain quotes and single spaces. */
export function plainText(value: Scalar): string {
  return String(value)
    .normalize('NFC')
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[‐‑]/g, '-')
    .replace(/\s+/g, ' ')
    .trim();
}

const PHONE_NUMBER = /^(?:\+\d{1,3}|0\d{2,4})(?: \d{2,8}){2,5}$/;

/** A space matters only where it parts two words or two numbers. */
function withoutIdleSpaces(text: string): string {
  if (PHONE_NUMBER.test(text)) return text.replaceAll(' ', '');
  return text.replace(/(?<!\p{L}) (?!\p{N})|(?<!\p{N}) (?!\p{L})/gu, '');
}

/**
 * Whether two values differ at most in letter case, spacing, or the spelling of a number, date or time. The type of
 * `expected` says how digits are read: the number 1.1 is also "1.10", and the text "1.1" is not.
 */
export function isSameScalar(expected: Scalar, got: Scalar): boolean {
  if (expected === got || withoutIdleSpaces(plainText(expected)) === withoutIdleSpaces(plainText(got))) return true;
  if (typeof expected === 'number') {
    const gotNumber = readNumber(got);
    return gotNumber !== null && isSameNumber(expected, gotNumber);
  }
  const numeral = readNumeral(String(expected));
  if (numeral !== null) return numeral === readNumeral(String(got));
  const expectedMoment = readMoment(expected);
  if (!expectedMoment) return isSameQuantity(expected, got);
  const gotMoment = readMoment(got);
  return gotMoment !== null && isSameMoment(expectedMoment, gotMoment);
}

const QUANTITY = /^([$€£¥]?) ?([-+−]?[\d.,]+) ?([\p{L}%°€/ ]*)$/u;

const QUANTITY_WITHIN = /(?<![\w.,])([$€£¥]?[-+−]?\d[\d,]{0,24}(?:\.\d{1,24})?)( ?(?:%|per ?cent|[\p{L}°€/]{1,20}))?/gu;

/** One number with the same currency or unit, as in "$1,200" and "$1200.00". */
function isSameQuantity(expected: Scalar, got: Scalar): boolean {
  const [a, b] = [expected, got].map((value) => {
    const [, currency, digits, unit] = QUANTITY.exec(plainText(value).replace(/per ?cent$/, '%')) ?? [];
    return { number: readNumber(digits), unit: `${currency} ${unit}` };
  });
  return a?.number != null && b?.number != null && a.unit === b.unit && isSameNumber(a.number, b.number);
}

/** Whether `text` holds `wanted` as whole words, or as a number, date or time in any spelling. */
export function textContains(text: string, wanted: Scalar): boolean {
  if (typeof wanted === 'number') return numbersIn(text).some((found) => isSameNumber(found, wanted));
  const numeral = readNumeral(String(wanted));
  if (numeral !== null) return numeralsIn(text).some((found) => found === numeral || found === `+${numeral}`);
  const moment = readMoment(wanted);
  if (moment && momentsIn(plainText(text.replaceAll('\n', '; '))).some((found) => mentions(found, moment))) return true;
  const plain = plainText(text);
  const isAmount = ([whole, amount = '']: RegExpExecArray): boolean =>
    isSameQuantity(wanted, whole) || isSameQuantity(wanted, amount);
  if (QUANTITY.test(plainText(wanted)) && [...plain.matchAll(QUANTITY_WITHIN)].some(isAmount)) return true;
  const words = plainText(wanted).replace(/[\\^$.*+?()[\]{}|]/g, String.raw`\$&`);
  // Scripts written without spaces have no word edges to respect.
  const letter = String.raw`[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{N}]`;
  // Nor is a point between digits an edge: "1.2.3" is not in "1.2.3.4".
  const start = String.raw`(?:(?<!${letter})(?!(?<=\d\.)\d|(?<=\d,)\d{3}\b)|(?!${letter})|(?<=\bv)(?=\d))`;
  const end = String.raw`(?:(?<!${letter})|(?!${letter})(?!(?<=\d)\.\d))`;
  const pattern = new RegExp(`${start}${words}${end}`, 'u');
  // Some models escape every underscore, as Markdown allows.
  return pattern.test(plain) || pattern.test(plain.replace(/\*|`|\\(?=_)/g, ''));
}

/** Negative, zero or positive for two numbers or two moments; null for anything else. */
export function compareScalars(a: unknown, b: unknown): number | null {
  const [numberA, numberB] = [readNumber(a), readNumber(b)];
  if (numberA !== null && numberB !== null) return numberA - numberB;
  const [momentA, momentB] = [readMoment(a), readMoment(b)];
  const isComparable = momentA && momentB && (momentA.day === null) === (momentB.day === null);
  return isComparable ? compareMoments(momentA, momentB) : null;
}
