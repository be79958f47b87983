import { toList } from '#shared/collections';
import { shorten } from '#shared/format';
import type { JsonObject } from '#shared/json';
import type { Tool } from '#shared/suite/tool-call';
import type { Difference } from '#shared/verdict';
import { parametersOf } from '../../trial/parameters.ts';
import { floatOf, isDict, isEqual, type PythonType, reprOf, typeOf, withPlainNumbers } from './values.ts';

/** Among a parameter's allowed values, this one says that it may be left out. */
const OMITTED = '';

const TYPES: Record<string, PythonType> = {
  integer: 'int',
  number: 'float',
  boolean: 'bool',
  array: 'list',
  object: 'dict',
};

interface Shape {
  type: PythonType;
  items: PythonType | null;
}

/** Each of the key's arguments is a list of allowed values. Types must be exact, and an argument beyond the key fails. */
export function differencesByType(tool: Tool, expected: JsonObject, got: JsonObject): Difference[] {
  const { required } = parametersOf(tool);
  return [...new Set([...required, ...Object.keys(got), ...Object.keys(expected)])].flatMap((name) => {
    const allowed = optionsOf(expected, name);
    const value = Object.hasOwn(got, name) ? got[name] : undefined;
    const differ = (note?: string): Difference[] => {
      const options = (allowed ?? []).filter((option) => option !== OMITTED).map(withPlainNumbers);
      const shown = options.length > 1 ? { $any_of: options } : options[0];
      return [{ at: `${tool.name}.${name}`, expected: shown, got: withPlainNumbers(value), note }];
    };
    if (value === undefined && required.includes(name)) return differ('the tool requires it');
    if (value === undefined) return allowed?.includes(OMITTED) ? [] : differ();
    const shape = shapeOf(tool, name);
    if (!shape) return differ('the tool has no such parameter');
    if (!allowed) return differ('this was not asked for');
    const given = shape.type === 'float' && typeof value === 'number' ? floatOf(value) : value;
    if (!hasRightType(given, shape, allowed)) {
      return differ(
        `${shorten(reprOf(value), 60)} is not of the type ${shape.type}${shape.items ? ` of ${shape.items}` : ''}`,
      );
    }
    return isAllowed(given, shape, allowed) ? [] : differ();
  });
}

/** Leaves out whatever may be left out. */
export function exampleByType(expected: JsonObject, tool: Tool): JsonObject {
  const choose = (options: JsonObject, keep: readonly string[], inner: (value: unknown) => unknown): JsonObject =>
    Object.fromEntries(
      Object.keys(options).flatMap((name) => {
        const allowed = optionsOf(options, name) ?? [];
        if (allowed.includes(OMITTED) && !keep.includes(name)) return [];
        return [[name, inner(allowed.find((option) => option !== OMITTED) ?? allowed[0])]];
      }),
    );
  const concrete = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map((item: unknown) => (isDict(item) ? concrete(item) : item));
    return isDict(value) ? choose(value, [], (inner) => inner) : value;
  };
  return choose(expected, parametersOf(tool).required, concrete);
}

function optionsOf(options: JsonObject, name: string): unknown[] | null {
  if (!Object.hasOwn(options, name)) return null;
  const allowed = options[name];
  return toList(allowed);
}

function shapeOf(tool: Tool, name: string): Shape | null {
  const { properties } = parametersOf(tool);
  if (!Object.hasOwn(properties, name)) return null;
  const { type, items } = properties[name] ?? {};
  const pythonType = (written: unknown): PythonType => TYPES[String(written)] ?? 'str';
  return { type: pythonType(type), items: type === 'array' && isDict(items) ? pythonType(items.type) : null };
}

/** A key may give, say, a variable's name where the schema has a number. Its type is then accepted too. */
function keyTypeOf(allowed: readonly unknown[]): PythonType | null {
  const first = allowed.findIndex((option) => option !== OMITTED);
  return first === -1 ? null : typeOf(allowed[first]);
}

function hasRightType(value: unknown, { type, items }: Shape, allowed: readonly unknown[]): boolean {
  if (typeOf(value) !== type) return typeOf(value) === keyTypeOf(allowed);
  if (!items || !Array.isArray(value)) return true;
  return allowed.some(
    (option) =>
      !Array.isArray(option) || value.every((item) => hasRightType(item, { type: items, items: null }, option)),
  );
}

function isAllowed(value: unknown, { type, items }: Shape, allowed: readonly unknown[]): boolean {
  if ((keyTypeOf(allowed) ?? type) !== type) return allowed.some((option) => isEqual(option, value));
  if (isDict(value)) return allowed.some((option) => fitsDict(value, option));
  if (!Array.isArray(value)) return allowed.some((option) => isSpeltAlike(option, value));
  const fits = items === 'dict' ? fitsDict : isSpeltAlike;
  return allowed
    .map((option) => (option === OMITTED ? [] : option))
    .some(
      (option) =>
        Array.isArray(option) && option.length === value.length && value.every((item, at) => fits(item, option[at])),
    );
}

function fitsDict(value: unknown, options: unknown): boolean {
  if (!isDict(value) || !isDict(options)) return false;
  return Object.keys({ ...options, ...value }).every((key) =>
    optionsOf(options, key)?.some((option) =>
      Object.hasOwn(value, key) ? isSpeltAlike(option, value[key]) : option === OMITTED,
    ),
  );
}

function isSpeltAlike(a: unknown, b: unknown): boolean {
  const bare = (value: unknown): unknown =>
    typeof value === 'string'
      ? value
          .replace(/[ ,./_*^-]/g, '')
          .toLowerCase()
          .replaceAll("'", '"')
      : value;
  return isEqual(bare(a), bare(b));
}
