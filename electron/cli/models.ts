import { existsSync } from 'node:fs';
import { InputError } from '#engine/errors';
import { readMemory } from '#engine/hardware/memory';
import { addModelFolder, modelFolders, removeModelFolder } from '#engine/models/model-folders';
import { modelBudgetMiB, scanModels } from '#engine/models/scan-models';
import { weightsDigest } from '#engine/models/weights-digest';
import { resolveUserPath } from '#engine/paths';
import { formatCount, formatMebibytes } from '#shared/format';
import type { ListedModel } from '#shared/model';
import { print, printJson, printNote } from './output.ts';
import { formatTable } from './table.ts';

const COLUMNS = ['Model', 'Arch', 'Quant', 'Size', 'Trained', 'Cache/token', 'Tools', 'Licence', 'Should fit', 'Path'];

export async function listModels(paths: string[], options: { json?: true; hash?: true }): Promise<void> {
  const named = paths.map((path) => resolveUserPath('.', path));
  const absent = named.find((path) => !existsSync(path));
  if (absent)
    throw new InputError(`There is no folder at ${absent}. Check the path, or see \`bakeoff models --help\`.`);
  const folders = named.length > 0 ? named : modelFolders();
  const memory = await readMemory();
  const budgetMiB = modelBudgetMiB(memory);
  const { models, warnings } = await scanModels(folders, budgetMiB);
  if (options.hash) await fillInDigests(models);
  for (const warning of warnings) printNote(warning);
  if (options.json) return printJson({ models, folders, memory: { source: memory.source, budgetMiB } });
  if (models.length === 0) {
    return printNote('No models found. Try `bakeoff models add-folder FOLDER` or `bakeoff models download REPO`.');
  }
  print(formatTable([COLUMNS, ...models.map(row)], [3, 4, 5]));
  for (const { problem } of models) if (problem) print(problem.message);
  printNote(`Fit is predicted for ${formatMebibytes(budgetMiB)} and an f16 cache. ${memory.note ?? ''}`.trim());
}

export function addFolder(path: string): void {
  print(`Models in ${addModelFolder(path)} are now listed.`);
}

export function removeFolder(path: string): void {
  print(`${removeModelFolder(path)} is no longer a chosen folder. Its files are untouched.`);
}

async function fillInDigests(models: ListedModel[]): Promise<void> {
  for (const model of models.filter(({ sha256, problem }) => !sha256 && !problem)) {
    printNote(`Hashing ${model.name}`);
    model.sha256 = await weightsDigest(model.path);
  }
}

function row(model: ListedModel): string[] {
  const { fit, trainedContext, toolSupport, cacheBytesPerToken } = model;
  return [
    model.name,
    model.architecture,
    model.quantisation,
    formatMebibytes(model.bytes / 2 ** 20),
    trainedContext === null ? null : formatCount(trainedContext),
    model.layers === 0 ? null : `${(cacheBytesPerToken / 1024).toFixed(1)} KiB`,
    toolSupport === null ? null : toolSupport ? 'yes' : 'no',
    model.licence,
    model.problem?.kind ?? (fit?.fits ? `to ${formatCount(fit.context)}` : 'no'),
    model.path,
  ].map((cell) => cell ?? '-');
}
