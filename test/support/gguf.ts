import { mkdirSync, truncateSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

type Scalar = string | number | boolean;
export type GgufMetadata = Record<string, Scalar | Scalar[] | undefined>;

/** A model's metadata. `keys` go under the architecture, over a two-layer model whose f16 cache costs 1 KiB a token. */
export function modelMetadata(architecture = 'llama', keys: GgufMetadata = {}): GgufMetadata {
  const all = {
    block_count: 2,
    context_length: 131_072,
    embedding_length: 256,
    'attention.head_count': 4,
    'attention.head_count_kv': 2,
    'attention.key_length': 64,
    'attention.value_length': 64,
    ...keys,
  };
  const prefixed = Object.entries(all).map(([key, value]) => [`${architecture}.${key}`, value]);
  return { 'general.architecture': architecture, 'general.file_type': 15, ...Object.fromEntries(prefixed) };
}

/** Writes a GGUF file whose weights are a hole, so that a model of any size takes no disk space. Gives its path. */
export function writeGguf(path: string, metadata = modelMetadata(), weightBytes = 1024) {
  return writeSparse(path, ggufHeader(metadata, weightBytes), weightBytes);
}

/** Writes STEM-00001-of-0000N.gguf and the rest, each with `partBytes` of weights. Gives their paths. */
export function writeSplitGguf(stem: string, count: number, metadata = modelMetadata(), partBytes = 1024) {
  const padded = (number: number) => String(number).padStart(5, '0');
  return Array.from({ length: count }, (_, index) =>
    writeGguf(
      `${stem}-${padded(index + 1)}-of-${padded(count)}.gguf`,
      { ...(index === 0 ? metadata : {}), 'split.no': index, 'split.count': count },
      partBytes,
    ),
  );
}

export function writeSparse(path: string, header: Buffer, weightBytes: number) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, header);
  truncateSync(path, header.length + weightBytes);
  return path;
}

/** Everything before the weights, which are 32-bit floats shared out among `tensors`. */
export function ggufHeader(metadata: GgufMetadata, weightBytes: number, tensors = 1) {
  const entries = Object.entries(metadata).flatMap(([key, value]) => (value === undefined ? [] : [{ key, value }]));
  const values = Math.floor(weightBytes / 4 / tensors);
  const header = Buffer.concat([
    Buffer.from('GGUF'),
    uint32(3),
    uint64(tensors),
    uint64(entries.length),
    ...entries.flatMap(({ key, value }) => [text(key), typed(value)]),
    ...Array.from({ length: tensors }, (_, index) =>
      Buffer.concat([text(`blk.${index}.weight`), uint32(1), uint64(values), uint32(0), uint64(index * values * 4)]),
    ),
  ]);
  return Buffer.concat([header], Math.ceil(header.length / 32) * 32);
}

function typed(value: Scalar | Scalar[]) {
  const items = Array.isArray(value) ? value : [value];
  const [type, encode] = encoding(items);
  const prefix = Array.isArray(value) ? [uint32(9), uint32(type), uint64(items.length)] : [uint32(type)];
  return Buffer.concat([...prefix, Buffer.concat(items.map(encode))]);
}

function encoding(items: Scalar[]): [type: number, encode: (item: Scalar) => Buffer] {
  if (typeof items[0] === 'string') return [8, (item) => text(String(item))];
  if (typeof items[0] === 'boolean') return [7, (item) => Buffer.of(Number(item))];
  if (items.every((item) => item === Number(item) >>> 0)) return [4, (item) => uint32(Number(item))];
  return [12, (item) => Buffer.from(Float64Array.of(Number(item)).buffer)];
}

const uint32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const uint64 = (value: number) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const text = (value: string) => Buffer.concat([uint64(Buffer.byteLength(value)), Buffer.from(value)]);
