import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import type { z } from 'zod';
import { InputError, messageOf } from '../errors.ts';
import { readText } from './read-text.ts';
import { type Locate, type Path, validate } from './validate.ts';

const YAML_LIMIT_MIB = 16;
const NDJSON_LIMIT_MIB = 256;
const MAX_ALIAS_EXPANSION = 100_000;

export interface Located<Value> {
  value: Value;
  locate: Locate;
}

/** Reads YAML, and so JSON too. */
export function readYaml<Schema extends z.ZodType>(
  file: string,
  schema: Schema,
  text = readText(file, YAML_LIMIT_MIB),
  adjust?: (document: Document) => void,
): Located<z.output<Schema>> {
  return parseYaml(text, file, schema, adjust);
}

export function parseYaml<Schema extends z.ZodType>(
  text: string,
  file: string,
  schema: Schema,
  adjust: (document: Document) => void = keepDigitStrings,
): Located<z.output<Schema>> {
  try {
    return parseNested(text, file, schema, adjust);
  } catch (error) {
    // The parser recurses, so the stack is what runs out.
    if (error instanceof RangeError) throw new InputError(`${file} is nested too deeply. ${syntaxFix(text)}`);
    throw error;
  }
}

function parseNested<Schema extends z.ZodType>(
  text: string,
  file: string,
  schema: Schema,
  adjust: (document: Document) => void,
): Located<z.output<Schema>> {
  const lineCounter = new LineCounter();
  const document = parseDocument(text.replace(/\r(?!\n)/g, '\n'), {
    lineCounter,
    merge: true,
    prettyErrors: false,
    logLevel: 'error',
  });
  const at = (offset: number): string => `${file}:${lineCounter.linePos(offset).line}`;
  const [error] = document.errors;
  if (error?.code === 'MULTIPLE_DOCS') {
    throw new InputError(`${at(error.pos[0])}: a second document starts here. Give each its own file.`);
  }
  if (error) throw new InputError(`${at(error.pos[0])}: ${error.message}. ${syntaxFix(text)}`);
  adjust(document);
  const locate: Locate = (path) => at(offsetOf(document.contents, path));
  return { value: validate(schema, toValue(document, file), locate), locate };
}

/** Reads one JSON value a line, skipping blank lines. Paths start with the value's index. */
export function readNdjson<Schema extends z.ZodType>(
  file: string,
  schema: Schema,
  content = readText(file, NDJSON_LIMIT_MIB),
  parse: (line: string) => unknown = JSON.parse,
): Located<z.output<Schema>[]> {
  const lines = content
    .split(/\r\n?|\n/)
    .map((text, index) => ({ text, place: `${file}:${index + 1}` }))
    .filter(({ text }) => text.trim() !== '');
  const value = lines.map(({ text, place }) => validate(schema, parseLine(text, place, parse), () => place));
  const places = lines.map(({ place }) => place);
  return { value, locate: ([index]) => places[Number(index)] ?? file };
}

/** Text pasted from a chat or a web page brings faults that an editor does not show as such. */
function syntaxFix(text: string): string {
  if (text.trimStart().startsWith('```')) return 'Remove the ``` lines around it.';
  if (/^[ -]*(?:[\w-]+:)?\u00a0/m.test(text)) return 'Replace its no-break spaces with ordinary ones.';
  return 'Check the indentation, brackets and quotes.';
}

function parseLine(text: string, place: string, parse: (line: string) => unknown): unknown {
  try {
    return parse(text);
  } catch (error) {
    throw new InputError(`${place}: ${messageOf(error)}. Write one whole JSON object on each line.`);
  }
}

function toValue(document: Document, file: string): unknown {
  try {
    return document.toJS({ maxAliasCount: MAX_ALIAS_EXPANSION });
  } catch (error) {
    throw new InputError(`${file}: ${messageOf(error)}. Check its anchors (&) and aliases (*).`);
  }
}

/** A postcode such as 02134, or a 20-digit id, would lose digits as a number. */
export function keepDigitStrings(document: Document): void {
  visit(document, {
    Scalar(_key, node) {
      if (typeof node.value === 'number' && /^(0\d+|-?\d{16,})$/.test(node.source ?? '')) node.value = node.source;
    },
  });
}

/** The offset of the deepest part of `path` that exists. */
function offsetOf(node: unknown, [head, ...rest]: Path, fallback = 0): number {
  const own = (isNode(node) ? node.range?.[0] : undefined) ?? fallback;
  if (head === undefined) return own;
  if (isSeq(node)) return offsetOf(node.items[Number(head)], rest, own);
  const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === head) : undefined;
  if (!pair) return own;
  return rest.length === 0 ? offsetOf(pair.key, [], own) : offsetOf(pair.value, rest, own);
}
