import { parseEntryReference } from '#shared/llama-swap';
import { InputError, messageOf } from '../errors.ts';
import { readModel } from '../models/read-model.ts';
import { resolveUserPath } from '../paths.ts';
import { launchLlama } from '../serving/llama-process.ts';
import { findSwapEntry, readSwapConfig, type SwapEntry } from '../serving/swap/config.ts';
import { setupOf } from '../serving/swap/entry-setup.ts';
import { censorFor } from '../serving/swap/publishable.ts';
import { censoring } from '../serving/swap/swap-session.ts';
import { type Candidate, fileCandidates } from './candidate.ts';

/** Model files, which take `args`, and llama-swap entries, which keep their own program and flags. */
export async function candidatesFor(references: readonly string[], args: string[], base: string): Promise<Candidate[]> {
  const files = references.filter((reference) => !parseEntryReference(reference));
  if (files.length === 0 && args.length > 0) {
    throw new InputError(
      'A llama-swap entry is measured with its own flags. Put the cache type and arguments in its `cmd`.',
    );
  }
  const entries = await Promise.all([...new Set(references)].map((reference) => entryCandidates(reference, base)));
  return [...(files.length > 0 ? await fileCandidates(files, args, base) : []), ...entries.flat()];
}

/** None for a model file. A whole config gives all its models. */
export async function entryCandidates(reference: string, base: string): Promise<Candidate[]> {
  const named = parseEntryReference(reference);
  if (!named) return [];
  const config = resolveUserPath(base, named.config);
  if (named.model) return [await candidateOf(config, findSwapEntry(config, named.model))];
  const models = readSwapConfig(config).filter(({ id, name }) => id === name);
  const settled = await Promise.allSettled(models.map((entry) => candidateOf(config, entry)));
  const failures = settled.flatMap((each) => (each.status === 'rejected' ? messageOf(each.reason) : []));
  const usable = settled.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
  if (failures.length === 0 && usable.length > 0) return usable;
  const others = usable.length > 0 ? [`Name the others one by one, such as ${named.config}#${usable[0]?.name}.`] : [];
  throw new InputError([...failures, ...others].join('\n') || `${config} has no models.`);
}

async function candidateOf(config: string, entry: SwapEntry): Promise<Candidate> {
  const { realArgs, env, slots, ...setup } = await setupOf(entry);
  const model = await readModel(setup.path);
  if (model.problem) throw new InputError(model.problem.message);
  const command = { name: entry.name, args: realArgs, base: setup.base, program: setup.program, env };
  return {
    ...setup,
    name: entry.name,
    model,
    entry: { config, slots },
    launch: (context, hooks) =>
      launchLlama(setup.path, command, { context, slots: 1 }, hooks).catch(censoring(censorFor(entry, null))),
  };
}
