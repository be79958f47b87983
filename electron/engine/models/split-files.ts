import { parseGgufShardFilename } from '@huggingface/gguf';

/** Every file of the model that `path` belongs to. Like llama.cpp, this goes by the name: NAME-00001-of-00003.gguf. */
export function partsOf(path: string): [string, ...string[]] {
  const split = parseGgufShardFilename(path);
  if (!split) return [path];
  const part = (number: number): string => `${split.prefix}-${String(number).padStart(5, '0')}-of-${split.total}.gguf`;
  return [part(1), ...Array.from({ length: Number(split.total) - 1 }, (_, index) => part(index + 2))];
}

/** A path without its part number and extension. */
export function stemOf(path: string): string {
  return parseGgufShardFilename(path)?.prefix ?? path.replace(/\.gguf$/i, '');
}
