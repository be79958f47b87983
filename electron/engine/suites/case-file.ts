import { readFileSync } from 'node:fs';
import { isNode, isSeq, parseDocument, stringify, type YAMLSeq } from 'yaml';
import { z } from 'zod';
import { InputError } from '../errors.ts';
import { parseYaml } from '../files/documents.ts';
import { keepWrittenDigits } from './written-digits.ts';
import {
  addItem,
  columnOf,
  editField,
  type FieldEdit,
  lineEnd,
  lineStart,
  type Span,
  spanOf,
  splice,
} from './splice.ts';

/** The text of the file that holds a suite's cases. Each change returns the whole new text, with every other byte as it was. */
export class CaseFile {
  readonly text: string;
  private readonly spans: Span[];
  /** Null for NDJSON. */
  private readonly list: YAMLSeq | null = null;
  private readonly newline: string;

  constructor(
    readonly path: string,
    isNdjson: boolean,
  ) {
    this.text = readFileSync(path, 'utf8');
    this.newline = this.text.includes('\r\n') ? '\r\n' : '\n';
    if (/\r(?!\n)/.test(this.text))
      throw new InputError(`${path} has lines that end in a bare CR. Save it with LF or CRLF.`);
    if (isNdjson) {
      this.spans = Array.from(this.text.matchAll(/\S[^\r\n]*/g), ({ index, 0: line }) => ({
        start: index,
        end: index + line.length,
      }));
      return;
    }
    const list: unknown = parseDocument(this.text).get('cases', true);
    if (!isSeq(list)) throw new InputError(`${path} gives its cases by an alias. Write them out under \`cases\`.`);
    this.list = list;
    this.spans = list.items.filter((item) => isNode(item)).map((item) => spanOf(this.text, item));
  }

  /** Whether a case can be stored as the YAML that a person typed. Otherwise it is stored as a line of JSON. */
  get keepsYaml(): boolean {
    return this.list !== null && !this.list.flow;
  }

  /** A case as YAML that stands by itself. */
  read(index: number): string {
    const { start, end } = this.span(index);
    const written = this.text.slice(start, end).replaceAll('\r\n', '\n');
    if (!this.keepsYaml)
      return stringify(parseYaml(written, this.path, z.unknown(), keepWrittenDigits).value, { lineWidth: 0 }).trimEnd();
    return written.replace(new RegExp(`\\n {0,${columnOf(this.text, start)}}`, 'g'), '\n');
  }

  replace(index: number, written: string): string {
    const span = this.span(index);
    const indent = ' '.repeat(columnOf(this.text, span.start));
    return splice(this.text, span, written.replace(/\n(?=.)/g, `\n${indent}`).replaceAll('\n', this.newline));
  }

  add(written: string): string {
    if (this.list) return addItem(this.text, this.list, written, this.newline);
    const { end } = this.span(this.spans.length - 1);
    return splice(this.text, { start: end, end }, this.newline + written);
  }

  remove(index: number): string {
    const { text } = this;
    const { start, end } = this.span(index);
    if (this.spans.length === 1) throw new InputError('A suite needs at least one case. Add another first.');
    if (this.list?.flow) {
      const next = this.spans[index + 1];
      return splice(text, next ? { start, end: next.start } : { start: this.span(index - 1).end, end }, '');
    }
    const first = this.list ? lineStart(text, this.dashBefore(start)) : start;
    return splice(text, { start: first, end: lineEnd(text, end) + this.newline.length }, '');
  }

  edit(index: number, edits: readonly FieldEdit[]): string {
    const { start, end } = this.span(index);
    const span = { start, end: this.keepsYaml ? lineEnd(this.text, end) : end };
    const indent = ' '.repeat(this.list ? columnOf(this.text, start) : 0);
    const own = indent + this.text.slice(span.start, span.end);
    const style = { isJson: /^\s*\{\s*"/.test(own), newline: this.newline };
    return splice(
      this.text,
      span,
      edits.reduce((text, edit) => editField(text, edit, style), own).slice(indent.length),
    );
  }

  /** The file with `written` as its last case, and of the others only those whose anchors it might use. That is quick to read. */
  alone(written: string, before = this.spans.length): { text: string; firstLine: number } {
    if (!this.list) return { text: written, firstLine: 1 };
    const { text } = this;
    const { start, end } = spanOf(text, this.list);
    const indent = ' '.repeat(columnOf(text, start));
    const anchored = this.spans
      .slice(0, before)
      .filter((span) => written.includes('*') && text.slice(span.start, span.end).includes('&'));
    const kept = anchored.map((span) => `${text.slice(this.dashBefore(span.start), span.end)}\n${indent}`).join('');
    const head = text.slice(0, start) + (this.keepsYaml ? `${kept}- ` : '[');
    const body = this.keepsYaml ? written.replaceAll('\n', `\n${indent}  `) : `${written}]`;
    return { text: head + body + text.slice(end), firstLine: head.split('\n').length };
  }

  /** An anchor or a comment may stand between a list's dash and its item. */
  private dashBefore(offset: number): number {
    let line = lineStart(this.text, offset);
    while (line > 0 && !/^ *-(\s|$)/.test(this.text.slice(line, offset))) line = lineStart(this.text, line - 1);
    return this.text.indexOf('-', line);
  }

  private span(index: number): Span {
    const span = this.spans[index];
    if (!span) throw new InputError(`${this.path} has changed. Open the suite again.`);
    return span;
  }
}
