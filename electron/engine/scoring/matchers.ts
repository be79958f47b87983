import { z } from 'zod';
import { toList } from '#shared/collections';
import { canonicalJson, isJsonObject } from '#shared/json';
import { suggest } from '../files/suggest.ts';
import { pairUp } from './pairing.ts';
import { compareScalars, isSameScalar, isScalar, textContains } from './spelling.ts';

interface Matcher {
  takes: z.ZodType;
  usage: string;
  test: (operand: unknown, got: unknown) => boolean;
  /** A value that passes; undefined means "left out". */
  example: (operand: unknown) => unknown;
}

function matcher<Operand>(
  takes: z.ZodType<Operand>,
  usage: string,
  test: (operand: Operand, got: unknown) => boolean,
  example: (operand: Operand) => unknown,
): Matcher {
  return {
    takes,
    usage,
    test: (operand, got) => test(takes.parse(operand), got),
    example: (operand) => example(takes.parse(operand)),
  };
}

const scalar = z.union([z.string(), z.number(), z.boolean()]);
const list = z.array(z.unknown());

const matchers = new Map<string, Matcher>(
  Object.entries({
    $any_of: matcher(
      list.min(1),
      'a list of values',
      (options, got) => options.some((option) => matches(option, got)),
      (options) => exampleOf(options[0]),
    ),
    $contains: matcher(
      z.union([scalar, z.array(scalar).min(1)]),
      'text, or a list of texts',
      (parts, got) => isScalar(got) && toList(parts).every((part) => textContains(String(got), part)),
      (parts) => toList(parts).join(' '),
    ),
    $between: matcher(
      z.tuple([scalar, scalar]),
      '[low, high]',
      ([low, high], got) => (compareScalars(low, got) ?? 1) <= 0 && (compareScalars(got, high) ?? 1) <= 0,
      ([low]) => low,
    ),
    $unordered: matcher(
      list,
      'a list of values',
      (items, got) => Array.isArray(got) && got.length === items.length && !pairUp(items, got, matches).includes(-1),
      (items) => items.map(exampleOf),
    ),
    $exactly: matcher(
      z.unknown(),
      'a value',
      (value, got) => got !== undefined && canonicalJson(value) === canonicalJson(got),
      (value) => value,
    ),
    $optional: matcher(
      z.unknown(),
      'a value',
      (value, got) => isEmpty(got) || matches(value, got),
      (value) => exampleOf(value),
    ),
    $present: matcher(
      z.boolean(),
      'true or false',
      (isWanted, got) => isWanted !== isEmpty(got),
      (isWanted) => (isWanted ? ANY_VALUE : undefined),
    ),
  }),
);

/** What `exampleOf` gives where any value will do. */
export const ANY_VALUE = 'anything';

/** Models fill unused arguments with null, "" or [] as readily as they leave them out. */
export function isEmpty(value: unknown): boolean {
  return value == null || value === '' || (Array.isArray(value) && value.length === 0);
}

/** The matcher's name and operand, where `expected` is an object whose only key starts with `$`. */
function asMatcher(expected: unknown): [string, unknown] | undefined {
  const entries = isJsonObject(expected) ? Object.entries(expected) : [];
  return entries.length === 1 && entries[0]?.[0].startsWith('$') ? entries[0] : undefined;
}

export function hasMatcher(expected: unknown): boolean {
  return asMatcher(expected) !== undefined || childrenOf(expected).some(hasMatcher);
}

/** Whether `got` is what the key's value asks for. Fields that an expected object leaves out are free. */
export function matches(expected: unknown, got: unknown): boolean {
  const named = asMatcher(expected);
  if (named) return matchers.get(named[0])?.test(named[1], got) ?? false;
  if (Array.isArray(expected)) {
    return Array.isArray(got) && got.length === expected.length && expected.every((item, i) => matches(item, got[i]));
  }
  if (isJsonObject(expected)) {
    return isJsonObject(got) && Object.entries(expected).every(([field, inner]) => matches(inner, got[field]));
  }
  return isScalar(expected) ? isScalar(got) && isSameScalar(expected, got) : got == null;
}

export function exampleOf(expected: unknown): unknown {
  const named = asMatcher(expected);
  if (named) return matchers.get(named[0])?.example(named[1]);
  if (Array.isArray(expected)) return expected.map(exampleOf);
  if (!isJsonObject(expected)) return expected;
  const entries = Object.entries(expected).map(([field, inner]) => [field, exampleOf(inner)] as const);
  return Object.fromEntries(entries.filter(([, inner]) => inner !== undefined));
}

/** The values that an `$any_of` takes besides its first, which `exampleOf` gives. */
export function otherOptions(expected: unknown): unknown[] {
  const [name, operand] = asMatcher(expected) ?? [];
  return name === '$any_of' && Array.isArray(operand) ? operand.slice(1) : [];
}

export function matcherProblems(expected: unknown): string[] {
  const [name, operand] = asMatcher(expected) ?? [];
  if (name === '$exactly') return [];
  const crowded =
    name === undefined && isJsonObject(expected) && Object.keys(expected).find((key) => matchers.has(key));
  if (crowded) return [`${crowded} must stand by itself. Put the other matcher or fields inside it.`];
  if (name !== undefined) {
    const known = matchers.get(name);
    if (!known) return [`Unknown matcher "${name}". ${suggest(name, [...matchers.keys()])}`];
    if (!known.takes.safeParse(operand).success) return [`${name} takes ${known.usage}.`];
  }
  return childrenOf(expected).flatMap(matcherProblems);
}

function childrenOf(value: unknown): unknown[] {
  return typeof value === 'object' && value !== null ? Object.values(value) : [];
}
