import { parse } from 'lossless-json';
import { isJsonObject, type JsonObject } from '#shared/json';

/** Python tells 5.0 from 5 and JavaScript does not, so a whole float is kept in this form, which survives JSON. */
interface WholeFloat {
  $float: number;
}

export type PythonType = 'str' | 'int' | 'float' | 'bool' | 'list' | 'dict' | 'None';

export function floatOf(value: number): number | WholeFloat {
  return Number.isInteger(value) ? { $float: value } : value;
}

function isWholeFloat(value: unknown): value is WholeFloat {
  return isJsonObject(value) && typeof value.$float === 'number';
}

export function isDict(value: unknown): value is JsonObject {
  return isJsonObject(value) && !isWholeFloat(value);
}

/** As `JSON.parse`, but whole floats stay floats. */
export function parseKeepingFloats(text: string): unknown {
  const plain: unknown = JSON.parse(text);
  if (!/\d[.eE]/.test(text)) return plain;
  return parse(text, null, {
    parseNumber: (digits) => (/[.e]/i.test(digits) ? floatOf(Number(digits)) : Number(digits)),
    onDuplicateKey: ({ newValue }) => newValue,
  });
}

export function stringifyKeepingFloats(value: unknown): string {
  return JSON.stringify(value).replace(/\{"\$float":([^{}]+)\}/g, (_whole, digits: string) =>
    floatText(Number(digits)),
  );
}

/** With every whole float as an ordinary number. */
export function withPlainNumbers(value: unknown): unknown {
  if (isWholeFloat(value)) return value.$float;
  if (Array.isArray(value)) return value.map(withPlainNumbers);
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withPlainNumbers(inner)]));
}

export function typeOf(value: unknown): PythonType {
  if (typeof value === 'string') return 'str';
  if (typeof value === 'boolean') return 'bool';
  if (typeof value === 'number') return Number.isInteger(value) ? 'int' : 'float';
  if (isWholeFloat(value)) return 'float';
  if (Array.isArray(value)) return 'list';
  return value == null ? 'None' : 'dict';
}

/** Null for what Python would not count as a number. It counts booleans. */
export function numberOf(value: unknown): number | null {
  if (isWholeFloat(value)) return value.$float;
  return typeof value === 'number' || typeof value === 'boolean' ? Number(value) : null;
}

/** Python's `==`. */
export function isEqual(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((item, at) => isEqual(item, b[at]));
  if (isDict(a) && isDict(b)) {
    const keys = Object.keys(a);
    return (
      keys.length === Object.keys(b).length && keys.every((key) => Object.hasOwn(b, key) && isEqual(a[key], b[key]))
    );
  }
  return (numberOf(a) ?? a) === (numberOf(b) ?? b);
}

/** Python's `str`. */
export function textOf(value: unknown): string {
  return typeof value === 'string' ? value : reprOf(value);
}

const ESCAPES: Record<string, string> = { '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t' };

export function reprOf(value: unknown): string {
  if (typeof value === 'string') {
    const quote = value.includes("'") && !value.includes('"') ? '"' : "'";
    return (
      quote + value.replace(/[\\\n\r\t]/g, (found) => ESCAPES[found] ?? found).replaceAll(quote, `\\${quote}`) + quote
    );
  }
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value === 'number' && Number.isInteger(value)) return BigInt(value).toString();
  if (Array.isArray(value)) return `[${value.map(reprOf).join(', ')}]`;
  if (isDict(value))
    return `{${Object.entries(value)
      .map(([key, inner]) => `${reprOf(key)}: ${reprOf(inner)}`)
      .join(', ')}}`;
  const float = numberOf(value);
  return float === null ? 'None' : floatText(float);
}

function floatText(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e16 || (size > 0 && size < 1e-4)) return value.toExponential().replace(/(?<=e[+-])\d$/, '0$&');
  return Number.isInteger(value) ? `${value}.0` : String(value);
}
