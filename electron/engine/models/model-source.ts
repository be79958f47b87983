import { existsSync, readFileSync } from 'node:fs';
import { writeAtomically } from '#engine/atomic-write';
import { tryParseJson } from '#shared/json';
import { modelSourceSchema, type ModelSource } from '#shared/model';

const HUB_CACHE_PATH = /[\\/]models--([^\\/]+?)--([^\\/]+)[\\/]snapshots[\\/]([0-9a-f]{40})[\\/]/;

/** From the record that a download left beside the model, or from its place in the Hugging Face cache. */
export function readSource(modelPath: string): ModelSource | null {
  const record = recordPath(modelPath);
  if (existsSync(record)) return modelSourceSchema.safeParse(tryParseJson(readFileSync(record, 'utf8'))).data ?? null;
  const [, owner, name, revision] = HUB_CACHE_PATH.exec(modelPath) ?? [];
  return revision ? { repository: `${owner}/${name}`, revision } : null;
}

export function recordSource(modelPath: string, source: ModelSource): void {
  writeAtomically(recordPath(modelPath), `${JSON.stringify(source, null, 2)}\n`);
}

function recordPath(modelPath: string): string {
  return `${modelPath}.source.json`;
}
