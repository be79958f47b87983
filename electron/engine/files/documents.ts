import { Composer, type CST, Document, isMap, isNode, isScalar, isSeq, Lexer, LineCounter, Parser, visit } from 'yaml';
import type { z } from 'zod';
import { InputError, messageOf } from '../errors.ts';
import { isTooDeepToParse, MAX_DEPTH, TOO_DEEP } from './nesting.ts';
import { readText } from './read-text.ts';
import { type Locate, type Path, validate } from './validate.ts';

const YAML_LIMIT_MIB = 16;
const NDJSON_LIMIT_MIB = 256;
const MAX_ALIAS_EXPANSION = 100_000;

/** The parser's own words for these do not say what is wrong. */
const NOT_A_LINE: [RegExp, string][] = [
  [/^\s*```/, 'Remove the ``` lines around it'],
  [/^\s*\[/, 'A list starts here. Remove its brackets and the commas between its items'],
  [/^\s*\{\s*$/, 'This object is spread over several lines'],
  [/^\s*(?:\/\/|#)/, 'JSON has no comments'],
];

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
  const lineCounter = new LineCounter();
  const at = (offset: number): string => `${file}:${lineCounter.linePos(offset).line}`;
  const tokens = tokensOf(text.replace(/\r(?!\n)/g, '\n'), lineCounter, at);
  // The library's own check for repeated keys takes half a minute on 100,000 of them.
  const composer = new Composer({ merge: true, uniqueKeys: false, logLevel: 'error' });
  const [document = new Document(), second] = composer.compose(tokens, true, text.length);
  const [error] = document.errors;
  if (error) throw new InputError(`${at(error.pos[0])}: ${error.message}. ${syntaxFix(text)}`);
  if (second) throw new InputError(`${at(second.range[0])}: a second document starts here. Give each its own file.`);
  refuseRepeatedKeys(document, at);
  adjust(document);
  const locate: Locate = (path) => at(offsetOf(document.contents, path));
  return { value: validate(schema, toValue(document, file), locate), locate };
}

/** Stops where the nesting passes the limit, before it has cost time, memory or the stack. */
function* tokensOf(text: string, lines: LineCounter, at: (offset: number) => string): Generator<CST.Token> {
  const parser = new Parser(lines.addNewLine);
  lines.addNewLine(0);
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    // The stack also holds the document and the scalar in hand.
    if (parser.stack.length > MAX_DEPTH + 2)
      throw new InputError(`${at(parser.offset)}: ${TOO_DEEP} ${syntaxFix(text)}`);
  }
  yield* parser.end();
}

function refuseRepeatedKeys(document: Document, at: (offset: number) => string): void {
  visit(document, {
    Map(_key, { items }) {
      const seen = new Set<unknown>();
      for (const key of items.map((pair) => pair.key).filter(isScalar)) {
        if (seen.has(key.value))
          throw new InputError(
            `${at(key.range?.[0] ?? 0)}: keys must be unique, and this one is used above. Remove one.`,
          );
        seen.add(key.value);
      }
    },
  });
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
  if (isTooDeepToParse(text, MAX_DEPTH)) throw new InputError(`${place}: ${TOO_DEEP}`);
  try {
    return parse(text);
  } catch (error) {
    const cause = NOT_A_LINE.find(([pattern]) => pattern.test(text))?.[1] ?? messageOf(error);
    throw new InputError(`${place}: ${cause}. Write one whole JSON object on each line.`);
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
