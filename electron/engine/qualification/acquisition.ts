import type { Entry } from '#shared/bakeoff-file';
import type { ModelInfo } from '#shared/model';
import type { Acquisition } from '#shared/qualification/candidate';
import { readSource } from '../models/model-source.ts';
import { readModel } from '../models/read-model.ts';
import { findSwapEntry } from '../serving/swap/config.ts';
import { weightsOf } from '../serving/swap/upstream-command.ts';

/** Why a model file is not worth loading, if it is not. */
export async function fileProblem({ gguf }: Entry): Promise<string | null> {
  return gguf ? ((await readModel(gguf)).problem?.message ?? null) : null;
}

/** A file speaks for a server only where its digest is known to be that of the weights served. */
export async function acquire(entry: Entry, sha256: string | null): Promise<Acquisition> {
  const model = sha256 ? await weightsFile(entry) : null;
  return {
    source: model && readSource(model.path),
    bytes: model?.bytes ?? null,
    sha256,
    licence: model?.licence ?? null,
  };
}

async function weightsFile({ gguf, llama_swap: config, model }: Entry): Promise<ModelInfo | null> {
  const path = gguf ?? (config && weightsOf(findSwapEntry(config, model)));
  return path ? readModel(path) : null;
}
