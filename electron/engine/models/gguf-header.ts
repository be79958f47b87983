// @huggingface/gguf decodes every token of the vocabulary, which takes a quarter of a second for a current model.
// Listing 200 models in a second needs a reader that steps over those arrays.
import { closeSync, fstatSync, openSync } from 'node:fs';
import { z } from 'zod';
import { formatCount } from '#shared/format';
import { ByteCursor, EndOfFile, Malformed } from './byte-cursor.ts';
import { tensorBytes } from './tensor-sizes.ts';

const metadataSchema = z.record(z.string(), z.union([z.string(), z.number(), z.array(z.number())]));
/** Booleans are 0 and 1. An array of strings, or one too long to describe layers, is replaced by its length. */
export type Metadata = z.infer<typeof metadataSchema>;

export const ggufHeaderSchema = z.object({
  /** As much as could be read. */
  metadata: metadataSchema,
  fault: z.object({ kind: z.enum(['truncated', 'not-gguf']), detail: z.string() }).nullable(),
});
export type GgufHeader = z.infer<typeof ggufHeaderSchema>;

const MAGIC = 0x46554747;
const STRING = 8;
const ARRAY = 9;
const MAX_ENTRIES = 100_000;
const MAX_DIMENSIONS = 4;
export const MAX_LAYERS = 4096;

type NumberType = [bytes: number, decode: (view: DataView, offset: number) => number];
const NUMBER_TYPES: Record<number, NumberType> = {
  0: [1, (view, offset) => view.getUint8(offset)],
  1: [1, (view, offset) => view.getInt8(offset)],
  2: [2, (view, offset) => view.getUint16(offset, true)],
  3: [2, (view, offset) => view.getInt16(offset, true)],
  4: [4, (view, offset) => view.getUint32(offset, true)],
  5: [4, (view, offset) => view.getInt32(offset, true)],
  6: [4, (view, offset) => view.getFloat32(offset, true)],
  7: [1, (view, offset) => view.getUint8(offset)],
  10: [8, (view, offset) => Number(view.getBigUint64(offset, true))],
  11: [8, (view, offset) => Number(view.getBigInt64(offset, true))],
  12: [8, (view, offset) => view.getFloat64(offset, true)],
};

export function readGgufHeader(path: string): GgufHeader {
  const metadata: Metadata = {};
  const descriptor = openSync(path, 'r');
  try {
    const { size } = fstatSync(descriptor);
    const needed = parse(new ByteCursor(descriptor, size), metadata);
    const detail = `it has ${Math.floor((100 * size) / needed)}% of its ${formatCount(needed)} bytes`;
    return { metadata, fault: size < needed ? { kind: 'truncated', detail } : null };
  } catch (error) {
    if (error instanceof EndOfFile) return { metadata, fault: { kind: 'truncated', detail: 'it ends in its header' } };
    if (error instanceof Malformed) return { metadata: {}, fault: { kind: 'not-gguf', detail: error.message } };
    throw error;
  } finally {
    closeSync(descriptor);
  }
}

/** Fills in `metadata`, and gives the size that the file must have to hold its tensors. */
function parse(cursor: ByteCursor, metadata: Metadata): number {
  if (cursor.uint32() !== MAGIC) throw new Malformed('it does not start with "GGUF"');
  const version = cursor.uint32();
  if (version !== 2 && version !== 3) throw new Malformed(`its version is ${version}, not 2 or 3`);
  const tensors = count(cursor.uint64(), MAX_ENTRIES, 'tensors');
  const keys = count(cursor.uint64(), MAX_ENTRIES, 'keys');
  for (let index = 0; index < keys; index++) {
    const key = cursor.string();
    const type = cursor.uint32();
    // A whole tokenizer.json, of many megabytes.
    if (key === 'tokenizer.huggingface.json' && type === STRING) cursor.skipStrings(1);
    else metadata[key] = readValue(cursor, type);
  }
  let dataBytes = 0;
  for (let index = 0; index < tensors; index++) dataBytes = Math.max(dataBytes, readTensorEnd(cursor));
  const alignment = Number(metadata['general.alignment']) || 32;
  return dataBytes === 0 ? cursor.position : Math.ceil(cursor.position / alignment) * alignment + dataBytes;
}

function readValue(cursor: ByteCursor, type: number): Metadata[string] {
  if (type === STRING) return cursor.string();
  if (type !== ARRAY) return readNumber(cursor, type);
  const itemType = cursor.uint32();
  const length = cursor.uint64();
  if (itemType === STRING) cursor.skipStrings(length);
  else if (length > MAX_LAYERS) cursor.skip(length * numberType(itemType)[0]);
  else return Array.from({ length }, () => readNumber(cursor, itemType));
  return length;
}

function readNumber(cursor: ByteCursor, type: number): number {
  const value = cursor.read(...numberType(type));
  // Headers are cached as JSON, which has no infinity.
  return Number.isFinite(value) ? value : 0;
}

function numberType(type: number): NumberType {
  const found = NUMBER_TYPES[type];
  if (!found) throw new Malformed(`it holds a value of unknown type ${type}`);
  return found;
}

function readTensorEnd(cursor: ByteCursor): number {
  cursor.skip(cursor.uint64());
  let values = 1;
  for (let left = count(cursor.uint32(), MAX_DIMENSIONS, 'dimensions'); left > 0; left--) values *= cursor.uint64();
  return tensorBytes(cursor.uint32(), values) + cursor.uint64();
}

function count(value: number, limit: number, noun: string): number {
  if (value > limit) throw new Malformed(`it claims to have ${value} ${noun}`);
  return value;
}
