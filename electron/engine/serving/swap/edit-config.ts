import { isMap, isScalar, parseDocument, stringify } from 'yaml';
import { asWritten, markVariables } from './variables.ts';

// These edit the text itself. Printing the parsed document again would move comments and restyle lines.

const CONTEXT = /(?<=^|[\s"'])((?:-c|--ctx-size)[ =]+)(?:\d+|\$\{[\w-]+\}|\uE000\w+\uE001)(?=$|[\s"'\\])/g;

/** The text with one model's `-c` set, or null where that model has no `cmd` of its own to edit. */
export function withContextSet(source: string, id: string, cells: number): string | null {
  const text = markVariables(source);
  const models = parseDocument(text).get('models', true);
  const model = isMap(models) && models.items.find(({ key }) => isScalar(key) && String(key.value) === id)?.value;
  const command = isMap(model) && model.get('cmd', true);
  if (!isScalar(command) || !command.range) return null;
  const [start, end] = command.range;
  const written = text.slice(start, end);
  const isComment = (offset: number): boolean =>
    /^\s*#[^\n]*$/.test(written.slice(written.lastIndexOf('\n', offset) + 1, offset));
  const found = [...written.matchAll(CONTEXT)].findLast(({ index }) => !isComment(index));
  if (found) return asWritten(splice(text, start + found.index, found[0].length, `${found[1]}${cells}`));

  // It comes from a macro or is absent. llama-server takes the last of a repeated flag.
  const isBlock = command.type?.startsWith('BLOCK');
  const indent = isBlock ? `${lineEnd(text)}${/\n( +)\S/.exec(written)?.[1] ?? ''}` : ' ';
  const at = start + written.trimEnd().length - (command.type?.startsWith('QUOTE') ? 1 : 0);
  return asWritten(splice(text, at, 0, `${indent}-c ${cells}`));
}

export function withModelAdded(source: string, id: string, cmd: string): string {
  const text = markVariables(source);
  const models = parseDocument(text).get('models', true);
  const model = { [id]: { cmd, proxy: 'http://127.0.0.1:${PORT}' } };
  const block = (indent: string): string =>
    `\n${stringify(model, { lineWidth: 0 }).trimEnd()}`.replaceAll('\n', lineEnd(text) + indent);
  if (!isMap(models) || !models.range) {
    // There is nothing under `models`.
    return asWritten(text.replace(/^models:[^\r\n]*/m, (line) => line + block('  ')));
  }
  const [start, end] = models.range;
  if (models.flow) {
    return asWritten(
      splice(text, start + 1, 0, JSON.stringify(model).slice(1, -1) + (models.items.length > 0 ? ', ' : '')),
    );
  }
  const indent = ' '.repeat(start - text.lastIndexOf('\n', start) - 1);
  return asWritten(splice(text, text.slice(0, end).trimEnd().length, 0, block(indent)));
}

function splice(text: string, at: number, length: number, inserted: string): string {
  return text.slice(0, at) + inserted + text.slice(at + length);
}

function lineEnd(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n';
}
