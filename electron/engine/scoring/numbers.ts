const UNITS =
  'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen'.split(
    ' ',
  );
const TENS = 'twenty thirty forty fifty sixty seventy eighty ninety'.split(' ');

const SCALES: Record<string, number> = { hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9 };

const SMALL = String.raw`(?:(?:${TENS.join('|')})(?:[- ](?:${UNITS.slice(1, 10).join('|')})\b)?|${UNITS.join('|')})\b`;
const SCALE = String.raw`(?:${Object.keys(SCALES).join('|')})\b`;
const WORDS = `${SMALL}(?: ${SCALE}(?: (?:and )?${SMALL})?){0,8}`;
// A leading zero marks a code, such as a postcode, rather than a quantity.
const DIGITS = String.raw`(?:(?:[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d*|0)(?:\.\d+)?|\.\d+)(?:e[-+]?\d{1,3})?`;
const WHOLE = new RegExp(`^(?:[-+−]?${DIGITS}|${WORDS})$`, 'i');
// Only as a whole value: in a sentence, "2 100" may be two numbers.
const SPACED_THOUSANDS = /^[-+−]?\d{1,3}(?:\s\d{3})+(?=$|\.)/;
// Matched first and then dropped: their parts are not quantities.
const NOT_A_COUNT = String.raw`\d{4}-\d\d?-\d\d?|\d\d?(?::\d\d){1,2}`;
const WITHIN = new RegExp(
  String.raw`(?:(?<![\w.])|(?<=\bv)(?=\d))(?:${NOT_A_COUNT}|((?<!\d )(?:minus|negative) )?([-+]?[$€£]?${DIGITS}(?![.,]?\d)|${WORDS})(?: (${SCALE}))?)`,
  'gi',
);
const LIST_MARKER = /^[ \t]*\d\d?[.)] +(?=\S)/gm;
// Unlike a plain space, a thin or unbreakable one holds a number together.
const TYPESET_THOUSANDS = /(?<![\d.,:])\d{1,3}(?:(?:[\u00A0\u2009\u202F]|\{,\}|\\,)\d{3}){1,6}(?!\d)/g;
const TYPESET_MINUS = /[-−–‐‑](?:\*{1,2}|\\)?(?=[$€£]?\.?\d)/g;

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

/** "1.5 million" gives both 1.5 and 1500000, since the question may have asked for millions. */
export function numeralsIn(text: string): string[] {
  const isList = (text.match(LIST_MARKER)?.length ?? 0) > 1;
  const plain = (isList ? text.replace(LIST_MARKER, '') : text)
    .replace(TYPESET_THOUSANDS, (digits) => digits.replace(/\D+/g, ','))
    .replace(TYPESET_MINUS, '-');
  return [...plain.matchAll(WITHIN)].flatMap(([, minus, spelling, scale]) => {
    if (!spelling) return [];
    const numeral = numeralOf(spelling).replace(/^(?=\d)/, minus ? '-' : '');
    const factor = SCALES[scale?.toLowerCase() ?? ''];
    return factor ? [numeral, String(Number((Number(numeral) * factor).toPrecision(15)))] : numeral;
  });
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
    .replace('−', '-')
    .replace(/(?<!\d)\./, '0.')
    .replace(/\.0+$/, '')
    .replace(/^-0$/, '0');
}

function valueOfWords(spelling: string): number {
  let [total, group] = [0, 0];
  for (const word of spelling.toLowerCase().split(/[- ]/)) {
    const scale = SCALES[word];
    if (scale === 100) group *= scale;
    else if (scale) [total, group] = [total + group * scale, 0];
    else if (word !== 'and') group += TENS.includes(word) ? 20 + 10 * TENS.indexOf(word) : UNITS.indexOf(word);
  }
  return total + group;
}
