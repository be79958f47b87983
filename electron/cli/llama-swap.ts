import { resolve } from 'node:path';
import { InputError } from '#engine/errors';
import { keyOf } from '#engine/serving/endpoint-server';
import { readSwapConfig } from '#engine/serving/swap/config';
import { findHolders, unloadSwap } from '#engine/serving/swap/holders';
import { applyConfig, proposeConfig } from '#engine/serving/swap/propose-config';
import { choiceOf } from '#engine/serving/swap/publishable';
import { formatCount, formatList } from '#shared/format';
import { type ContextRule, describeFilters, describeHolder } from '#shared/llama-swap';
import { confirm } from './ask.ts';
import { print, printJson, printNote } from './output.ts';
import { formatTable } from './table.ts';
import { withStore } from './with-store.ts';

const NO_ADDRESS = 'Its command line gives no address, so name it: `bakeoff llama-swap unload ADDRESS`.';

export function listSwapModels(config: string, { json }: { json?: boolean }): void {
  const models = readSwapConfig(resolve(config)).map(choiceOf);
  if (json) return printJson({ models });
  const rows = models.map(({ name, aliasOf, file, context, group, filters }) => [
    name,
    aliasOf ? `alias of ${aliasOf}` : (file ?? ''),
    context === null ? '' : formatCount(context),
    group ?? '',
    describeFilters(filters),
  ]);
  print(formatTable([['Model', 'File', 'Context', 'Group', 'Filters'], ...rows], [2]));
}

export async function writeConfig(
  file: string | undefined,
  options: { context: ContextRule; apply?: boolean },
): Promise<void> {
  if (options.apply && !file) throw new InputError('Name the file that --apply is to write.');
  const change = await withStore((store) => proposeConfig(store, file ? resolve(file) : null, options.context));
  for (const note of change.notes) printNote(note);
  if (!change.diff) return printNote('There is nothing to change.');
  print((file ? change.diff : change.text).trimEnd());
  if (!file) return;
  if (!options.apply) return printNote('Nothing was written. Add --apply to make this change.');
  const backup = applyConfig(change);
  printNote(`Wrote ${change.path}.${backup ? ` The old file is ${backup}.` : ''}`);
}

export async function unload(address: string | undefined, { keyEnv }: { keyEnv?: string }): Promise<void> {
  const key = keyOf({ name: 'llama-swap', api_key_env: keyEnv });
  if (address) return print(await unloadAt(address, key));
  const holders = await findHolders();
  if (holders.length === 0) throw new InputError('No llama-swap was seen to hold VRAM. If one does, name its address.');
  for (const holder of holders) {
    if (!holder.address) throw new InputError(`${describeHolder(holder)} ${NO_ADDRESS}`);
    print(await unloadAt(holder.address, key));
  }
}

/** Before Bakeoff loads a model itself. With no flag and no terminal to ask on, it only says how. */
export async function offerUnload(isAsked = false): Promise<void> {
  for (const holder of await findHolders()) {
    const found = describeHolder(holder);
    if (!holder.address) printNote(`${found} ${NO_ADDRESS}`);
    else if (isAsked || (await confirm(`${found} Unload its models at ${holder.address}?`)))
      printNote(await unloadAt(holder.address, null));
    else printNote(`${found} It is left alone; \`--unload-llama-swap\` unloads its models first.`);
  }
}

async function unloadAt(address: string, key: string | null): Promise<string> {
  const models = await unloadSwap(address, key);
  return models.length > 0 ? `Unloaded ${formatList(models)} at ${address}.` : `Nothing was loaded at ${address}.`;
}
