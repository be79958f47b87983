import { statSync } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import { GGMLFileQuantizationType, parseGGUFQuantLabel } from '@huggingface/gguf';
import { InputError, messageOf } from '#engine/errors';
import { sumBy } from '#shared/collections';
import type { ModelInfo, ModelProblem } from '#shared/model';
import { cacheLayout, Hyperparameters } from './cache-layout.ts';
import { FileMemo } from './file-memo.ts';
import { ggufHeaderSchema, readGgufHeader, type Metadata } from './gguf-header.ts';
import { partsOf, stemOf } from './split-files.ts';

// Rename this when the reader's output changes, or old entries will outlive the change.
const headers = new FileMemo('gguf-headers', ggufHeaderSchema);

interface Part {
  bytes: number;
  metadata: Metadata;
  problem: ModelProblem | null;
}

/** Describes the model that `path` is, or is a part of. A file that exists but cannot be served has a `problem`. */
export async function readModel(path: string): Promise<ModelInfo> {
  const stats = await stat(path).catch(() => null);
  if (!stats) throw new InputError(`There is no model at ${path}. Check the path.`);
  if (!stats.isFile()) throw new InputError(`${path} is not a file. Name a .gguf file.`);
  return describeModel(resolve(path));
}

/** As `readModel`, but a file that has gone is a problem of the model and not an error. */
export function describeModel(anyPart: string): ModelInfo {
  const paths = partsOf(anyPart);
  const [path] = paths;
  const parts = paths.map(readPart);
  const metadata = parts[0]?.metadata ?? {};
  const text = (key: string): string | null => (typeof metadata[key] === 'string' && metadata[key]) || null;
  const architecture = text('general.architecture');
  const model = new Hyperparameters(architecture ?? '', metadata);
  const template = text('tokenizer.chat_template.tool_use') ?? text('tokenizer.chat_template');
  const licence = text('general.license');
  return {
    path,
    parts: paths,
    // Not `general.name`, which all quantisations share and which is often a converter's folder name.
    name: stemOf(basename(path)),
    architecture,
    quantisation: quantisationOf(metadata, path),
    bytes: sumBy(parts, (part) => part.bytes),
    trainedContext: model.count('context_length') || null,
    toolSupport: template === null ? null : rendersTools(template),
    licence: licence === 'other' ? (text('general.license.name') ?? licence) : licence,
    layers: model.count('block_count'),
    embeddingLength: model.count('embedding_length'),
    vocabularySize: model.get('vocab_size') ?? (Number(metadata['tokenizer.ggml.tokens']) || 0),
    cache: cacheLayout(model),
    problem: parts.find((part) => part.problem)?.problem ?? wholeModelProblem(metadata, paths),
  };
}

function readPart(path: string): Part {
  const failed = (problem: ModelProblem): Part => ({ bytes: 0, metadata: {}, problem });
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) {
      return failed({ kind: 'missing-part', message: `${path} is missing. Restore it, or download the model again.` });
    }
    const key = headers.keyOf(path);
    const { metadata, fault } = headers.get(key) ?? headers.set(key, readGgufHeader(path));
    const what = fault?.kind === 'truncated' ? 'is truncated' : 'is not a GGUF file';
    const problem = fault && { kind: fault.kind, message: `${path} ${what}: ${fault.detail}. Download it again.` };
    return { bytes: stats.size, metadata, problem };
  } catch (error) {
    return failed({ kind: 'unreadable', message: `${path} cannot be read: ${messageOf(error)}.` });
  }
}

function wholeModelProblem(metadata: Metadata, paths: string[]): ModelProblem | null {
  const [path] = paths;
  const expected = Number(metadata['split.count']);
  if (expected > paths.length) {
    const message = `${path} is one of ${expected} parts. Keep their original names, such as NAME-00001-of-00002.gguf.`;
    return { kind: 'missing-part', message };
  }
  const type = metadata['general.architecture'] === 'clip' ? 'projector' : (metadata['general.type'] ?? 'model');
  if (type === 'model') return null;
  return {
    kind: 'not-a-model',
    message: `${path} is not a model: its type is ${String(type)}. Name the model itself.`,
  };
}

function quantisationOf(metadata: Metadata, path: string): string | null {
  const type = metadata['general.file_type'];
  const stated = typeof type === 'number' ? GGMLFileQuantizationType[type] : undefined;
  return stated ?? parseGGUFQuantLabel(basename(path)) ?? null;
}

/** Whether the template's code, as opposed to its prose, uses the `tools` variable. */
function rendersTools(template: string): boolean {
  const tags = template.split(/\{[{%]/).slice(1);
  return tags.some((tag) => /\btools\b/.test((tag.split(/[%}]\}/, 1)[0] ?? '').replace(/"[^"]*"|'[^']*'/g, '')));
}
