import type { ParsedComponents } from 'chrono-node';
import { strict } from 'chrono-node/en';

/** A date, a time of day or both, holding only what was stated. */
export interface Moment {
  year: number | null;
  /** `MM-DD` */
  day: string | null;
  /** `HH:MM:SS` */
  time: string | null;
  offsetMinutes: number | null;
}

const LONGEST_SPELLING = 64;
const LONGEST_PASSAGE = 20_000;
const PASSAGE = /[^]{1,2000}\S{0,64}/g;
const ISO = /^(\d{4})-(\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?(?:\.0+)?)?$/;
const DAY_OR_MONTH_FIRST = /(?<![\d/.-])(0?[1-9]|1[0-2])[/.-](?!0?\1\b)(0?[1-9]|1[0-2])[/.-]\d{2,4}\b/;
const VERSION = /^\d\d?\.\d\d?\.\d\d?$/;
// Any fixed leap year will do: only stated parts are kept.
const REFERENCE = new Date(2024, 5, 15, 12);
const MIDNIGHT = '00:00:00';

/** The moment that the whole value spells. Null where it spells none, or could be either of two (03/05/2026). */
export function readMoment(value: unknown): Moment | null {
  if (typeof value !== 'string' || value.length > LONGEST_SPELLING) return null;
  const text = withPlainTimes(value.trim());
  if (!/\d/.test(text) || VERSION.test(text)) return null;
  const iso = ISO.exec(text);
  if (iso) {
    const time = iso[3] ? `${iso[3]}${iso[4] ?? ':00'}` : null;
    return { year: Number(iso[1]), day: iso[2] ?? null, time, offsetMinutes: null };
  }
  const bare = withoutWeekday(text);
  const [found] = DAY_OR_MONTH_FIRST.test(bare) ? [] : strict.parse(bare, REFERENCE);
  return found?.text === bare && !found.end ? momentOf(found.start) : null;
}

export function momentsIn(text: string): Moment[] {
  // Line by line and phrase by phrase, since a strict parse of "March 5, 2 to 3 pm" in one piece drops parts.
  const plain = withPlainTimes(text.replace(/[*_]/g, ''));
  // The parser is slow, so a long text gets only the phrases' pass, and a phrase that comes again is read once.
  const whole = plain.length <= LONGEST_PASSAGE ? [plain] : [];
  const phrases = plain.split(/[\n;()]|,(?! \d{4}\b)| at | from /).flatMap((phrase) => phrase.match(PASSAGE) ?? []);
  return [...new Set([...whole, ...phrases])]
    .filter((piece) => /\d/.test(piece))
    .flatMap((piece) => strict.parse(piece, REFERENCE))
    .filter((found) => !DAY_OR_MONTH_FIRST.test(found.text))
    .flatMap(({ start, end }) => (end ? [start, end] : [start]))
    .map(momentOf);
}

export function isSameMoment(a: Moment, b: Moment): boolean {
  if (a.offsetMinutes !== null && b.offsetMinutes !== null && a.year !== null) return instantOf(a) === instantOf(b);
  return a.year === b.year && a.day === b.day && (a.time ?? MIDNIGHT) === (b.time ?? MIDNIGHT);
}

/** Whether prose that says `said` mentions `wanted`. People leave out the year. */
export function mentions(said: Moment, wanted: Moment): boolean {
  const isSameYear = said.year === null || wanted.year === null || said.year === wanted.year;
  return isSameYear && (!wanted.day || said.day === wanted.day) && (!wanted.time || said.time === wanted.time);
}

/** Orders by wall clock. A date without a time stands for its whole day. */
export function compareMoments(a: Moment, b: Moment): number {
  const byPart = (x: string | null, y: string | null): number => (x === null || y === null ? 0 : x.localeCompare(y));
  return (a.year ?? b.year ?? 0) - (b.year ?? a.year ?? 0) || byPart(a.day, b.day) || byPart(a.time, b.time);
}

function withPlainTimes(text: string): string {
  return text.replace(/\b(?:12 )?(?:noon|midday)\b/gi, '12:00').replace(/\b(?:12 )?midnight\b/gi, '00:00');
}

function withoutWeekday(text: string): string {
  return text.replace(/^(mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?,? /i, '');
}

function momentOf(parts: ParsedComponents): Moment {
  const two = (unit: 'month' | 'day' | 'hour' | 'minute' | 'second'): string =>
    String(parts.get(unit) ?? 0).padStart(2, '0');
  const hasDay = parts.isCertain('day') && parts.isCertain('month');
  const month = parts.isCertain('month') ? `${two('month')}-` : null;
  return {
    year: parts.isCertain('year') ? parts.get('year') : null,
    day: hasDay ? `${two('month')}-${two('day')}` : month,
    time: parts.isCertain('hour') ? `${two('hour')}:${two('minute')}:${two('second')}` : null,
    offsetMinutes: parts.isCertain('timezoneOffset') ? parts.get('timezoneOffset') : null,
  };
}

function instantOf({ year, day, time, offsetMinutes }: Moment): number {
  return Date.parse(`${year}-${day}T${time ?? MIDNIGHT}Z`) - (offsetMinutes ?? 0) * 60_000;
}
