import { randomBytes } from 'node:crypto';
import { tryParseJson } from '#shared/json';
import type { ToolCall } from '#shared/trace';
import type { CallDelta } from './wire.ts';

interface Draft extends ToolCall {
  /** Its name came again after its arguments were whole: an echo, unless more arguments follow. */
  isNamedAgain?: boolean;
}

/** Joins streamed pieces into calls, however the server numbers, names and splits them. */
export class CallAssembler {
  private readonly drafts: Draft[] = [];
  private readonly byIndex = new Map<number, Draft>();

  constructor(private readonly quirks: Set<string>) {}

  /** Returns the argument text that was added. */
  add(delta: CallDelta, isWhole: boolean): string {
    const { name, arguments: written } = delta.function ?? delta;
    if (written != null && typeof written !== 'string')
      this.quirks.add('Arguments arrived as an object, not as JSON text.');
    const text = typeof written === 'string' ? written : written == null ? '' : JSON.stringify(written);
    const piece: Draft = { id: delta.id ?? '', name: name ?? '', arguments: text };
    if (!piece.id && !piece.name && !text) return '';

    const current = isWhole ? undefined : this.draftFor(delta.index, piece);
    if (current && !startsAnother(current, piece)) extend(current, piece);
    else {
      piece.name ||= current?.name ?? '';
      this.drafts.push(piece);
      if (delta.index != null) this.byIndex.set(delta.index, piece);
    }
    return text;
  }

  finish(): ToolCall[] {
    const seen = new Set(['']);
    return this.drafts.map(({ id, name, arguments: text }) => {
      if (seen.has(id)) this.quirks.add('A call had no id of its own, so one was generated.');
      // Nine letters and digits, which is all that Mistral's templates accept.
      const unique = seen.has(id) ? randomBytes(5).toString('hex').slice(1) : id;
      seen.add(unique);
      // Servers written in Go send an empty map of arguments as null.
      return { id: unique, name, arguments: text === 'null' ? '{}' : text };
    });
  }

  private draftFor(index: number | null | undefined, { id, name }: Draft): Draft | undefined {
    const atIndex = index == null ? this.drafts.at(-1) : this.byIndex.get(index);
    if (!id || atIndex?.id === id) return atIndex;
    // A name at a new index opens a call, even under an id that was used before.
    return !atIndex && name ? undefined : (this.drafts.findLast((draft) => draft.id === id) ?? atIndex);
  }
}

function hasWholeArguments({ arguments: text }: Draft): boolean {
  return text.trimEnd().endsWith('}') && tryParseJson(text) !== undefined;
}

/** Servers may send the arguments so far in place of the next piece, or open a call with "{}" as a placeholder. */
function restates({ arguments: before }: Draft, { arguments: now }: Draft): boolean {
  if (before === '{}') return now.startsWith('{');
  // Where a value is due, the same text may open a nested object.
  return now.startsWith(before) && /^\{\s*"/.test(before) && !/[:[,]\s*$/.test(before);
}

function startsAnother(current: Draft, piece: Draft): boolean {
  if (!piece.name || !current.name) return current.isNamedAgain === true && piece.arguments.trim() !== '';
  const hasNewId = piece.id !== '' && piece.id !== current.id;
  if (!hasWholeArguments(current)) return hasNewId && piece.name !== current.name;
  return hasNewId || piece.name !== current.name || (piece.arguments !== '' && !(piece.id && restates(current, piece)));
}

function extend(draft: Draft, piece: Draft): void {
  draft.isNamedAgain = piece.name !== '' && piece.arguments === '' && hasWholeArguments(draft);
  draft.id ||= piece.id;
  draft.name = piece.name.startsWith(draft.name) ? piece.name : draft.name + piece.name;
  draft.arguments = restates(draft, piece) ? piece.arguments : draft.arguments + piece.arguments;
}
