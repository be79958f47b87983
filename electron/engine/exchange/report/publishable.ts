import { homedir } from 'node:os';
import type { Bakeoff } from '#shared/bakeoff';
import { isJsonObject } from '#shared/json';

/** Shorter values are placeholders, such as `none`, and would match ordinary words. */
const SHORTEST_KEY = 6;
const HOME_FOLDERS = String.raw`~(?=[\\/])|/root|/(?:var/)?(?:home|Users)/[^\s/"']+|[A-Za-z]:[\\/]+Users[\\/]+[^\\/"'\n]+(?=[\\/])`;
/** The folders after a home folder. One may hold single spaces, as `My Models` does. */
const FOLDERS = String.raw`(?:[\\/]+(?:[^\s\\/"':;,]+(?: [^\s\\/"':;,]+){0,2}[\\/]+)*|(?![\w-]))`;

/** A copy of `value` whose texts hold none of the bakeoff's keys, and only the last part of a path in a home folder. */
export function publishable<Value>(value: Value, { contestants, trust }: Bakeoff): Value {
  const keys = (trust === 'unconfirmed' ? [] : contestants)
    .map(({ entry }) => process.env[entry?.api_key_env ?? '']?.trim() ?? '')
    .filter((key) => key.length >= SHORTEST_KEY);
  const home = homedir().length > 1 ? `${homedir().replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}|` : '';
  const paths = new RegExp(`(?:(?<![\\w.-])(?:${home}${HOME_FOLDERS}))${FOLDERS}`, 'g');
  const cleanText = (text: string): string =>
    keys.reduce((rest, key) => rest.replaceAll(key, '[key]'), text).replace(paths, '…/');
  const clean = (part: unknown): unknown => {
    if (typeof part === 'string') return cleanText(part);
    if (Array.isArray(part)) return part.map(clean);
    if (!isJsonObject(part)) return part;
    return Object.fromEntries(Object.entries(part).map(([name, inner]) => [cleanText(name), clean(inner)]));
  };
  return clean(value) as Value;
}
