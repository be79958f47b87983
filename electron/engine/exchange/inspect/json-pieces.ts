import { readSync } from 'node:fs';
import { CutShort } from './cut-short.ts';

const CHUNK_BYTES = 2 ** 20;
const [QUOTE, BACKSLASH, COMMA, COLON] = [0x22, 0x5c, 0x2c, 0x3a];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];

export interface Piece {
  /** The top-level key that it belongs to. */
  key: string;
  text: string;
}

/**
 * Cuts one JSON object into the text of its top-level values, and the list under `splitKey` into its items,
 * holding one piece at a time. It finds boundaries only, so it passes the bare NaN that streaming parsers refuse.
 */
export function* jsonPieces(file: number, splitKey: string, maxPieceBytes: number): Generator<Piece> {
  let [depth, position, heldBytes] = [0, 0, 0];
  let [isInString, isEscaped, isInList] = [false, false, false];
  let held: Buffer[] = [];
  let key = '';
  for (;;) {
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    const chunk = buffer.subarray(0, readSync(file, buffer, 0, CHUNK_BYTES, position));
    if (chunk.length === 0) throw new CutShort();
    position += chunk.length;
    let start = 0;
    const take = (end: number): string => {
      const text = Buffer.concat([...held, chunk.subarray(start, end)]).toString();
      [held, heldBytes, start] = [[], 0, end + 1];
      return text.trim();
    };
    for (let at = 0; at < chunk.length; at++) {
      if (isInString) {
        const from = isEscaped ? at + 1 : at;
        at = closingQuote(chunk, from);
        isInString = at === chunk.length;
        isEscaped = isInString && isEscapedAt(chunk, from, at);
        continue;
      }
      const byte = chunk[at];
      if (byte === QUOTE) isInString = true;
      else if (byte === OPEN_OBJECT || byte === OPEN_LIST) {
        depth++;
        if (depth === 2 && byte === OPEN_LIST && key === splitKey) isInList = true;
        if (depth === 1 || (depth === 2 && isInList)) take(at);
      } else if (byte === COLON && depth === 1) key = String(JSON.parse(take(at)));
      else if (byte === COMMA || byte === CLOSE_OBJECT || byte === CLOSE_LIST) {
        const text = depth === (isInList ? 2 : 1) ? take(at) : '';
        if (text !== '') yield { key, text };
        if (byte !== COMMA) depth--;
        if (depth === 0) return;
        if (depth === 1) isInList = false;
      }
    }
    held.push(chunk.subarray(start));
    heldBytes += chunk.length - start;
    if (heldBytes > maxPieceBytes)
      throw new Error(`a part of "${key}" is over the limit of ${maxPieceBytes / 2 ** 20} MiB`);
  }
}

/** Most of a log is text, which a native search crosses far faster than a loop. Gives the chunk's length for none. */
function closingQuote(chunk: Buffer, from: number): number {
  let at = chunk.indexOf(QUOTE, from);
  while (at !== -1 && isEscapedAt(chunk, from, at)) at = chunk.indexOf(QUOTE, at + 1);
  return at === -1 ? chunk.length : at;
}

function isEscapedAt(chunk: Buffer, from: number, at: number): boolean {
  let start = at;
  while (start > from && chunk[start - 1] === BACKSLASH) start--;
  return (at - start) % 2 === 1;
}
