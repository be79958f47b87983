import { isMap, isNode, isScalar, isSeq, type Node, parseDocument, stringify, type YAMLMap, type YAMLSeq } from 'yaml';
import { InputError } from '../errors.ts';

/** `to` is what the list holds now, for when the file gives it by an alias. */
export type FieldEdit = { path: (string | number)[] } & ({ set: unknown } | { append: unknown; to: unknown[] });

export interface Span {
  start: number;
  end: number;
}

export function splice(text: string, { start, end }: Span, replacement: string): string {
  return text.slice(0, start) + replacement + text.slice(end);
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

export function lineEnd(text: string, offset: number): number {
  const ending = /\r?\n|$/g;
  ending.lastIndex = offset;
  return ending.exec(text)?.index ?? text.length;
}

export function columnOf(text: string, offset: number): number {
  return offset - lineStart(text, offset);
}

/** From a node's first character to the last of its last value, without the comments that follow it. */
export function spanOf(text: string, node: Node): Span {
  const [start = 0, end = 0] = node.range ?? [];
  const last: unknown =
    isMap(node) && !node.flow ? node.items.at(-1)?.value : isSeq(node) && !node.flow && node.items.at(-1);
  if (isNode(last)) return { start, end: spanOf(text, last).end };
  return { start, end: start + text.slice(start, end).trimEnd().length };
}

/** Adds `item`, already written out, to the end of a list or a map, in the style that it has. */
export function addItem(text: string, parent: YAMLSeq | YAMLMap, item: string, newline: string): string {
  const { start, end } = spanOf(text, parent);
  if (!parent.flow) {
    const at = lineEnd(text, end);
    const lines = (isSeq(parent) ? `- ${item.replace(/\n(?=.)/g, '\n  ')}` : item).split('\n');
    const indent = ' '.repeat(columnOf(text, start));
    return splice(text, { start: at, end: at }, lines.map((line) => newline + (line && indent) + line).join(''));
  }
  const last: unknown = isMap(parent) ? parent.items.at(-1)?.value : parent.items.at(-1);
  const at = isNode(last) ? spanOf(text, last).end : start + 1;
  return splice(text, { start: at, end: at }, isNode(last) ? `, ${item}` : item);
}

/** Makes one edit in YAML or JSON text. Printing the document afresh would respace it, so only the new bytes are written. */
export function editField(text: string, edit: FieldEdit, style: { isJson: boolean; newline: string }): string {
  const write = (value: unknown): string => {
    const flow = stringify(value, { collectionStyle: 'flow', lineWidth: 0, aliasDuplicateObjects: false }).trimEnd();
    return style.isJson || flow.includes('\n') ? JSON.stringify(value) : flow;
  };
  const document = parseDocument(text);
  const parent: unknown = document.getIn(edit.path.slice(0, -1), true);
  if (!isMap(parent)) throw new InputError('This case takes its key from an alias. Change it in the editor.');
  const key = String(edit.path.at(-1));
  const node: unknown = parent.get(key, true);
  if ('append' in edit && isSeq(node)) return addItem(text, node, write(edit.append), style.newline);

  const value = 'append' in edit ? [...edit.to, edit.append] : edit.set;
  if (isNode(node)) {
    const span = spanOf(text, node);
    return splice(text, span, (isScalar(node) && span.start === span.end ? ' ' : '') + write(value));
  }
  const asLines = Array.isArray(value) && !parent.flow && value.map((item) => `\n  - ${write(item)}`).join('');
  return addItem(
    text,
    parent,
    `${style.isJson ? JSON.stringify(key) : key}:${asLines || ` ${write(value)}`}`,
    style.newline,
  );
}
