import { realpath } from 'node:fs/promises';
import type { MemoryReading } from '#shared/hardware';
import { HEADROOM_MIB, cacheBytesPerToken, predictCeiling } from '#shared/memory-prediction';
import type { ListedModel, ModelInfo, ModelScan } from '#shared/model';
import { findGgufFiles } from './find-gguf-files.ts';
import { readSource } from './model-source.ts';
import { describeModel } from './read-model.ts';
import { partsOf } from './split-files.ts';
import { knownDigest } from './weights-digest.ts';

const ONE_PLAIN_SLOT = { slots: 1, cacheTypeK: 'f16', cacheTypeV: 'f16' } as const;
const SMALLEST_USEFUL_CONTEXT = 4096;

/** What a model could have: the cards to itself, whatever is loaded now, or else the system memory that is free. */
export function modelBudgetMiB(memory: MemoryReading): number {
  return Math.max(0, (memory.source === 'nvidia' ? memory.totalMiB : memory.freeMiB) - HEADROOM_MIB);
}

/** The models under `folders`, usually `modelFolders()`, by name. One that several links lead to is listed once. */
export async function scanModels(folders: readonly string[], budgetMiB: number): Promise<ModelScan> {
  const { files, warnings } = await findGgufFiles(folders);
  const byRealPath = new Map<string, ModelInfo>();
  for (const path of new Set(files.map((file) => partsOf(file)[0]))) {
    const real = await realpath(path).catch(() => path);
    // Two snapshots in the Hugging Face cache can share a first part while only one has the rest.
    if (byRealPath.get(real)?.problem !== null) byRealPath.set(real, describeModel(path));
  }
  const byName = new Intl.Collator('en', { numeric: true });
  const models = [...byRealPath.values()]
    .filter((model) => model.problem?.kind !== 'not-a-model')
    .map((model) => listed(model, budgetMiB))
    .sort((a, b) => byName.compare(a.name, b.name) || byName.compare(a.path, b.path));
  return { models, warnings };
}

function listed(model: ModelInfo, budgetMiB: number): ListedModel {
  const { tokens, limit } = predictCeiling(model, budgetMiB, ONE_PLAIN_SLOT);
  const fits = limit === 'trained' || tokens >= SMALLEST_USEFUL_CONTEXT;
  return {
    ...model,
    cacheBytesPerToken: cacheBytesPerToken(model, ONE_PLAIN_SLOT),
    fit: model.problem ? null : { fits, context: tokens, limit },
    sha256: model.problem ? null : knownDigest(model.path),
    source: readSource(model.path),
  };
}
