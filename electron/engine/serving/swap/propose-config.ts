import { constants, copyFileSync, existsSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { type Calibration, contextOfEach } from '#shared/calibration';
import { fairContext } from '#shared/fair-context';
import { canonicalJson } from '#shared/json';
import type { ConfigProposal, ContextRule } from '#shared/llama-swap';
import { freshCalibration, listCalibrations } from '../../calibration/basis.ts';
import { InputError, messageOf } from '../../errors.ts';
import { readText } from '../../files/read-text.ts';
import { fingerprint } from '../../hash.ts';
import { resolveUserPath } from '../../paths.ts';
import type { Store } from '../../store/store.ts';
import { withoutKey } from '../http.ts';
import { flagValue } from '../llama-arguments.ts';
import { joinCommand, splitCommand, valueOf } from './command-words.ts';
import { CONFIG_LIMIT_MIB, parseSwapConfig, type SwapEntry } from './config.ts';
import { withContextSet, withModelAdded } from './edit-config.ts';
import { type EntrySetup, setupOf } from './entry-setup.ts';
import { keysIn } from './publishable.ts';
import { CONTEXT_FLAGS } from './upstream-command.ts';

const NEW_CONFIG = `# Contexts measured by Bakeoff.
# llama-swap listens on every interface, with no key, unless started with: -listen 127.0.0.1:8080
healthCheckTimeout: 300
models:
`;

interface Matches {
  matched: { id: string; calibration: Calibration; slots: number }[];
  /** The model files that have an entry. */
  served: Set<string>;
  notes: string[];
}

interface Change extends ConfigProposal {
  text: string;
}

/** The config at `path` with the calibrated contexts, and an entry for each calibrated file that it lacks. Writes nothing. */
export async function proposeConfig(store: Store, path: string | null, rule: ContextRule): Promise<Change> {
  const calibrations = (await listCalibrations(store)).filter(
    ({ stale, ceiling }) => stale.length === 0 && ceiling > 0,
  );
  if (calibrations.length === 0)
    throw new InputError('No model has a fresh calibration. Run `bakeoff calibrate` first.');
  const isNew = path === null || !existsSync(path);
  const [name, before] = [path ?? 'config.yaml', isNew ? '' : readText(path, CONFIG_LIMIT_MIB)];
  const entries = isNew ? [] : parseSwapConfig(before, name);
  const { matched, served, notes } = await matchEntries(store, entries, calibrations);
  const missing = calibrations.filter((each) => !each.entry && !served.has(each.path));
  const group = [...matched.map(({ calibration }) => calibration), ...missing];
  const wanted = (rule !== 'ceiling' && fairContext(group, rule === 'strict')) || Infinity;

  let text = isNew ? NEW_CONFIG : before;
  for (const { id, calibration, slots } of matched) {
    const cells = contextOfEach(calibration, wanted, slots) * slots;
    const edited = withContextSet(text, id, cells);
    if (edited !== null && changesOnly(text, edited, name, id, cells)) text = edited;
    else notes.push(`"${id}" shares its \`cmd\` or its \`-c\` with other text. Set \`-c ${cells}\` by hand.`);
  }
  const ids = new Set(entries.map((entry) => entry.name));
  for (const calibration of missing.toReversed()) {
    let id = calibration.name;
    for (let copy = 2; ids.has(id); copy++) id = `${calibration.name}-${copy}`;
    ids.add(id);
    text = withModelAdded(text, id, commandFor(calibration, contextOfEach(calibration, wanted, 1)));
  }
  // Whatever is offered must load.
  if (group.length > 0) parseSwapConfig(text, name);
  else notes.push('Every fresh calibration is of an entry in another config. Name that config.');

  const diff = text === before || group.length === 0 ? '' : diffOf(basename(name), before, text, entries);
  return { path: name, isNew, diff, notes, token: fingerprint([name, before, text]), text };
}

/** Returns the backup's path, or null for a new file. Writing in place keeps links, mounts and permissions. */
export function applyConfig({ path, isNew, text }: Change): string | null {
  const backup = isNew ? null : `${path}.${new Date().toISOString().replaceAll(/[-:.]/g, '')}.bak`;
  try {
    if (backup) copyFileSync(path, backup, constants.COPYFILE_EXCL);
    writeFileSync(path, text, { flag: isNew ? 'wx' : 'w' });
  } catch (error) {
    throw new InputError(`Cannot write ${path}: ${messageOf(error)}`);
  }
  return backup;
}

function diffOf(name: string, before: string, after: string, entries: readonly SwapEntry[]): string {
  const options = { context: 2, headerOptions: FILE_HEADERS_ONLY };
  const patch = createTwoFilesPatch(name, name, before, after, undefined, undefined, options);
  // A peer's key belongs to no entry.
  return entries
    .flatMap(keysIn)
    .reduce(withoutKey, patch)
    .replaceAll('\r\n', '\n')
    .replace(/(apiKey: +)\S+/g, '$1[key]');
}

async function matchEntries(
  store: Store,
  entries: readonly SwapEntry[],
  calibrations: readonly Calibration[],
): Promise<Matches> {
  const { matched, served, notes }: Matches = { matched: [], served: new Set(), notes: [] };
  for (const entry of entries.filter(({ id, name }) => id === name)) {
    const setup = await setupOf(entry).catch((error: unknown): EntrySetup | null => {
      if (!(error instanceof InputError)) throw error;
      notes.push(error.message);
      return null;
    });
    if (!setup) continue;
    served.add(setup.path);
    const calibration = await freshCalibration(store, setup);
    if (calibration?.ceiling) matched.push({ id: entry.id, calibration, slots: setup.slots });
    else if (calibrations.some(({ path }) => path === setup.path)) {
      notes.push(
        `"${entry.id}" has other flags or another build than its file was calibrated with. Calibrate the entry itself.`,
      );
    }
  }
  return { matched, served, notes };
}

/** An anchor can carry an edit into other models, and a later macro can override it. */
function changesOnly(before: string, after: string, path: string, id: string, cells: number): boolean {
  const [was = [], now = []] = [before, after].map((text) => parseSwapConfig(text, path));
  const others = (entries: SwapEntry[]): string => canonicalJson(entries.filter((entry) => entry.id !== id));
  const words = splitCommand(now.find((entry) => entry.id === id)?.cmd ?? '');
  return others(was) === others(now) && valueOf(words, CONTEXT_FLAGS) === String(cells);
}

/** The flags that it was measured with. llama-swap has no shell and may start anywhere, so paths are absolute. */
function commandFor({ program, path, args, base }: Calibration, context: number): string {
  const anchored = args.map((arg) =>
    /[./\\]/.test(arg) && existsSync(resolveUserPath(base, arg)) ? resolveUserPath(base, arg) : arg,
  );
  const layers = flagValue(args, 'gpuLayers') === undefined && flagValue(args, 'fit') !== 'on' ? ['-ngl', '999'] : [];
  const fit = flagValue(args, 'fit') === undefined ? ['--fit', 'off'] : [];
  const lines = [
    [program, '--host', '127.0.0.1', '--port', '${PORT}'],
    ['-m', path],
    ['-c', String(context), '-np', '1', ...layers, ...fit, '--jinja', ...anchored],
  ];
  return lines.map((words) => `${joinCommand(words)}\n`).join('');
}
