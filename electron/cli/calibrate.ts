import { calibrate } from '#engine/calibration/calibrate';
import type { Candidate } from '#engine/calibration/candidate';
import { candidatesFor } from '#engine/calibration/swap-candidates';
import { OperationError } from '#engine/errors';
import { readMemory } from '#engine/hardware/memory';
import {
  type Calibration,
  calibrationOptionsSchema,
  type CandidateProgress,
  describeActivity,
  describeMemory,
  describeProbe,
  describeSmallerCaches,
  withCacheType,
  BOUNDS,
} from '#shared/calibration';
import { fairContext } from '#shared/fair-context';
import { formatCount, formatList, formatMebibytes } from '#shared/format';
import type { CacheType } from '#shared/memory-prediction';
import { offerUnload } from './llama-swap.ts';
import { print, printJson, printNote } from './output.ts';
import { ProgressLine } from './progress.ts';
import { interruption } from './signals.ts';
import { formatTable } from './table.ts';
import { withStore } from './with-store.ts';

interface Options {
  json?: true;
  headroom?: number;
  memoryLimit?: number;
  cacheType: CacheType;
  arg?: string[];
  skipFill?: true;
  strict?: true;
  unloadLlamaSwap?: true;
}

export async function calibrateFiles(paths: string[], options: Options): Promise<void> {
  const args = withCacheType(options.cacheType, options.arg ?? []);
  const candidates = await candidatesFor(paths, args, process.cwd());
  await offerUnload(options.unloadLlamaSwap);
  await calibrateAndReport(candidates, options);
}

async function calibrateAndReport(candidates: readonly Candidate[], options: Options): Promise<void> {
  const { headroom: headroomMiB, memoryLimit: memoryLimitMiB, skipFill } = options;
  const note = describeMemory(await readMemory());
  if (note) printNote(note);
  const line = new ProgressLine();
  const results = await withStore((store) =>
    calibrate(store, candidates, calibrationOptionsSchema.parse({ headroomMiB, memoryLimitMiB, skipFill }), {
      signal: interruption(),
      onProgress: follower(line),
    }),
  ).finally(() => line.clear());

  const calibrations = results.flatMap(({ calibration }) => calibration ?? []);
  const fair = fairContext(calibrations, options.strict);
  const models = calibrations.map((each) => ({ ...each, disadvantaged: each.ceiling < (fair ?? 0) }));
  const problems = results.flatMap(({ name, path, problem }) => (problem ? [{ name, path, problem }] : []));
  if (options.json) printJson({ models, fairContext: fair, problems });
  else if (models.length > 0) print(textOf(models, fair));

  const failures = [
    ...problems.map(({ name, problem }) => `${name}: ${problem}`),
    ...models.flatMap(({ name, ceiling, budgetMiB }) =>
      ceiling > 0 ? [] : `${name} does not fit in ${formatMebibytes(budgetMiB)} at any context.`,
    ),
  ];
  if (failures.length > 0) throw new OperationError(failures.join('\n'));
}

function follower(line: ProgressLine): (all: CandidateProgress[]) => void {
  const told = new WeakSet();
  return (all) => {
    for (const { name, probes, activity } of all) {
      for (const probe of probes.filter((each) => !told.has(each))) {
        told.add(probe);
        line.note(`${name}: ${describeProbe(probe)}`);
      }
      if (activity) line.showText(`${name}: ${describeActivity(activity)}`);
    }
  };
}

function textOf(models: (Calibration & { disadvantaged: boolean })[], fair: number | null): string {
  const rows = models.map(({ name, predicted, ceiling, limit, usedMiB, loads, loadOnly }) => [
    name,
    formatCount(predicted),
    formatCount(ceiling),
    BOUNDS[limit],
    usedMiB === null ? '-' : formatMebibytes(usedMiB),
    String(loads),
    ceiling === 0 ? '-' : loadOnly ? 'load only' : 'full prompt',
  ]);
  const behind = models.filter(({ disadvantaged, ceiling }) => disadvantaged && ceiling > 0);
  const lines = [
    formatTable(
      [['Model', 'Predicted', 'Ceiling', 'Bound by', 'Memory', 'Loads', 'Checked by'], ...rows],
      [1, 2, 4, 5],
    ),
    '',
    fair !== null && `Fair context: ${formatCount(fair)} tokens.`,
    behind.length > 0 &&
      `Disadvantaged by memory: ${formatList(behind.map(({ name, ceiling }) => `${name} at ${formatCount(ceiling)}`))}.`,
    ...models.map((model) => describeSmallerCaches(model) !== null && `${model.name}: ${describeSmallerCaches(model)}`),
  ];
  return lines.filter((line) => line !== false).join('\n');
}
