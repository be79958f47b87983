import type { JsonObject } from '#shared/json';
import { InputError } from '../../../errors.ts';
import { readText } from '../../../files/read-text.ts';

const SOURCE_LIMIT_MIB = 1;
const MAX_STEPS = 200_000;
const MAX_DEPTH = 64;
const TOKEN = /#.*|"""[^]*?"""|'''[^]*?'''|f?"(?:[^"\\\n]|\\.)*"|f?'(?:[^'\\\n]|\\.)*'|[\w.]+|\S/g;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r' };
const CONSTANTS = new Map<string, unknown>([
  ['True', true],
  ['False', false],
  ['None', null],
]);

interface Token {
  text: string;
  offset: number;
}

/**
 * The data written in a Python file: literals, constants, and functions that only return such data.
 * Any other call stands for its keyword arguments. Nothing is executed.
 */
export class PythonSource {
  private readonly source: string;
  private readonly tokens: Token[];
  private at = 0;
  private steps = 0;
  private depth = 0;

  constructor(private readonly file: string) {
    this.source = readText(file, SOURCE_LIMIT_MIB).replace(/\r\n?/g, '\n');
    this.tokens = Array.from(this.source.matchAll(TOKEN), ({ 0: text, index }) => ({ text, offset: index })).filter(
      ({ text }) => !text.startsWith('#'),
    );
  }

  /** The value of a name that is assigned at the top level. */
  constant(name: string): unknown {
    return this.after(new RegExp(`^${name}(?::[^=\\n]+)? *=`, 'm'), `\`${name}\``);
  }

  /** The value that is written straight after `pattern`. `sought` names it in a message. */
  after(pattern: RegExp, sought: string, scope = new Map<string, unknown>()): unknown {
    const found = pattern.exec(this.source);
    if (!found) throw this.unreadable(`${sought} is not there`);
    const { at } = this;
    this.at = this.tokens.findIndex(({ offset }) => offset >= found.index + found[0].length);
    const value = this.value(scope);
    this.at = at;
    return value;
  }

  private value(scope: Map<string, unknown>): unknown {
    if (++this.steps > MAX_STEPS || ++this.depth > MAX_DEPTH) throw this.unreadable('its values are too intricate');
    const value = this.bareValue(scope);
    this.depth--;
    return value;
  }

  private bareValue(scope: Map<string, unknown>): unknown {
    if (this.isAtString()) return this.strings();
    const text = this.tokens[this.at++]?.text ?? '';
    if (text === '(') return this.items(')', () => this.value(scope))[0];
    if (text === '[') return this.items(']', () => this.value(scope));
    if (text === '{') {
      const pair = (): [string, unknown] => [String(this.value(scope)), this.take(':') && this.value(scope)];
      return Object.fromEntries(this.items('}', pair));
    }
    if (/^\d/.test(text)) return Number(text);
    if (!/^\w+$/.test(text)) throw this.unexpected(this.at - 1);
    if (this.take('(')) return this.call(text, scope);
    const holder = [scope, CONSTANTS].find((names) => names.has(text));
    return holder ? holder.get(text) : this.constant(text);
  }

  private call(name: string, scope: Map<string, unknown>): unknown {
    const keywords: JsonObject = {};
    const positional: unknown[] = [];
    this.items(')', () => {
      if (this.tokens[this.at + 1]?.text !== '=') return positional.push(this.value(scope));
      const key = this.tokens[this.at]?.text ?? '';
      this.at += 2;
      return (keywords[key] = this.value(scope));
    });
    const definition = new RegExp(`^def ${name}\\(([^)]*)\\)[^:\\n]*:\\s*return\\b`, 'm');
    const parameters = definition.exec(this.source)?.[1]?.match(/(?<=^|,\s*)\w+/g);
    if (!parameters) return keywords;
    return this.after(
      definition,
      name,
      new Map(parameters.map((each, index) => [each, positional[index] ?? keywords[each]])),
    );
  }

  private items<Item>(closer: string, item: () => Item): Item[] {
    const items: Item[] = [];
    while (!this.take(closer)) {
      items.push(item());
      if (!this.take(',') && this.tokens[this.at]?.text !== closer) throw this.unexpected(this.at);
    }
    return items;
  }

  private isAtString(): boolean {
    return /^f?["']/.test(this.tokens[this.at]?.text ?? '');
  }

  /** Neighbouring strings are one, unless a line break outside brackets parts them, as before a docstring. */
  private strings(): string {
    let whole = '';
    do {
      const written = this.tokens[this.at++]?.text ?? '';
      const text = written
        .replace(/^f?("""|'''|"|')([^]*)\1$/, '$2')
        .replace(/\\(u[\da-f]{4}|.)/gi, (_all, code: string) =>
          code.length > 1 ? String.fromCodePoint(parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code),
        );
      whole += written.startsWith('f')
        ? text.replace(/\{(\w+)\}/g, (_all, name: string) => String(this.constant(name)))
        : text;
    } while (this.isAtString() && this.source[(this.tokens[this.at]?.offset ?? 0) - 1] !== '\n');
    return whole;
  }

  private take(text: string): boolean {
    const isThere = this.tokens[this.at]?.text === text;
    if (isThere) this.at++;
    return isThere;
  }

  private unexpected(index: number): InputError {
    const line = this.source.slice(0, this.tokens[index]?.offset).split('\n').length;
    return this.unreadable(`line ${line} is more than plain data`);
  }

  private unreadable(reason: string): InputError {
    return new InputError(
      `${this.file} cannot be read without running it: ${reason}. Set \`wording\` to an Inspect log of the benchmark.`,
    );
  }
}
