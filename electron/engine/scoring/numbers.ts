const UNITS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');

const WORDS = `(?:${TENS.join('|')})(?:[- ](?:${UNITS.slice(1, 10).join('|')}))?|${UNITS.join('|')}`;
// A leading zero marks a code, such as a postcode, rather than a quantity.
const DIGITS = String.raw`(?:(?:[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d*|0)(?:\.\d+)?|\.\d+)(?:e[-+]?\d{1,3})?`;
const WHOLE = new RegExp(`^(?:[-+−]?${DIGITS}|${WORDS})$`, 'i');
// Only as a whole value: in a sentence, "2 100" may be two numbers.
const SPACED_THOUSANDS = /^[-+−]?\d{1,3}(?:\s\d{3})+(?=$|\.)/;
// Matched first and then dropped: their parts are not quantities.
const NOT_A_COUNT = String.raw`\d{4}-\d\d?-\d\d?|\d\d?(?::\d\d){1,2}|(?:${WORDS}) (?:hundred|thousand|million)(?: (?:and )?(?:${WORDS})\b)?`;
const WITHIN = new RegExp(
  String.raw`(?:(?<![\w.])|(?<=\bv)(?=\d))(?:${NOT_A_COUNT}|([-+−–]?[$€£]?${DIGITS}(?![.,]?\d)|(?:${WORDS})\b))`,
  'gi',
);

/** The number that a value spells: 1250, "1,250.0", "1.25e3" or "twelve". Null where it spells none. */
export function readNumber(value: unknown): number | null {
  if (typeof value === 'number') return value;
  const numeral = typeof value === 'string' ? readNumeral(value) : null;
  if (numeral === null) return null;
  const number = Number(numeral);
  // Long ids would collide once rounded to a double.
  return Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number : null;
}

/**
 * A number that is written as text, less only what would not matter if it were a version or an id. So "1,200.0" is
 * "1200", while "1.10", "1e3" and "+44" stay as they are. Null where the text spells no number.
 */
export function readNumeral(text: string): string | null {
  const spelling = text.trim().replace(SPACED_THOUSANDS, (digits) => digits.replace(/\s/g, ','));
  return WHOLE.test(spelling) ? numeralOf(spelling) : null;
}

export function numeralsIn(text: string): string[] {
  return [...text.matchAll(WITHIN)].flatMap(([, spelling]) => (spelling ? [numeralOf(spelling)] : []));
}

export function numbersIn(text: string): number[] {
  return numeralsIn(text).map(Number);
}

/** Allows for binary rounding and nothing more. */
export function isSameNumber(a: number, b: number): boolean {
  return (
    Math.abs(a - b) <= Number.EPSILON * Math.max(Math.abs(a), Math.abs(b)) && (a === b || !Number.isInteger(a - b))
  );
}

function numeralOf(spelling: string): string {
  if (!/\d/.test(spelling)) return String(valueOfWords(spelling));
  return spelling
    .toLowerCase()
    .replace(/[,$€£]/g, '')
    .replace(/[−–]/, '-')
    .replace(/(?<!\d)\./, '0.')
    .replace(/\.0+$/, '')
    .replace(/^-0$/, '0');
}

function valueOfWords(spelling: string): number {
  const words = spelling.toLowerCase().split(/[- ]/);
  return words.reduce(
    (sum, word) => sum + (TENS.includes(word) ? 20 + 10 * TENS.indexOf(word) : UNITS.indexOf(word)),
    0,
  );
}
