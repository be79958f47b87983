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
  String.raw`(?<![\w.])(?:${NOT_A_COUNT}|([-+−–]?[$€£]?${DIGITS}(?![.,]?\d)|(?:${WORDS})\b))`,
  'gi',
);

/** The number that a value spells: 1250, "1,250.0", "1.25e3" or "twelve". Null where it spells none. */
export function readNumber(value: unknown): number | null {
  if (typeof value === 'number') return value;
  if (typeof value !== 'string') return null;
  const spelling = value.trim().replace(SPACED_THOUSANDS, (digits) => digits.replace(/\s/g, ','));
  if (!WHOLE.test(spelling)) return null;
  const number = parse(spelling);
  // Long ids would collide once rounded to a double.
  return Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number : null;
}

export function numbersIn(text: string): number[] {
  return [...text.matchAll(WITHIN)].flatMap(([, spelling]) => (spelling ? [parse(spelling)] : []));
}

/** Allows for binary rounding and nothing more. */
export function isSameNumber(a: number, b: number): boolean {
  return (
    Math.abs(a - b) <= Number.EPSILON * Math.max(Math.abs(a), Math.abs(b)) && (a === b || !Number.isInteger(a - b))
  );
}

function parse(spelling: string): number {
  if (/\d/.test(spelling)) return Number(spelling.replace(/[,$€£]/g, '').replace(/[−–]/, '-'));
  const words = spelling.toLowerCase().split(/[- ]/);
  return words.reduce(
    (sum, word) => sum + (TENS.includes(word) ? 20 + 10 * TENS.indexOf(word) : UNITS.indexOf(word)),
    0,
  );
}
