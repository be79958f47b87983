import { existsSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';
import { InputError } from '#engine/errors';
import { dataFolder, resolveUserPath } from '#engine/paths';
import { readSettings, writeSettings } from '#engine/settings';
import { tryParseJson } from '#shared/json';

export function downloadsFolder(): string {
  return join(dataFolder(), 'models');
}

/** The folders in the settings, then the usual places that exist. */
export function modelFolders(): string[] {
  const usual = [
    downloadsFolder(),
    join(homedir(), 'models'),
    huggingFaceCache(),
    llamaCppCache(),
    ...lmStudioFolders(),
  ];
  return [...new Set([...chosenFolders(), ...usual.filter((folder) => existsSync(folder))])];
}

/** Gives the folder as it was stored. */
export function addModelFolder(path: string): string {
  const folder = fromUser(path);
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new InputError(`${folder} is not a folder.`);
  const settings = readSettings();
  if (!chosenFolders().includes(folder))
    writeSettings({ ...settings, modelFolders: [...settings.modelFolders, folder] });
  return folder;
}

/** Stops listing a folder; its files stay. */
export function removeModelFolder(path: string): string {
  const folder = fromUser(path);
  const settings = readSettings();
  const kept = settings.modelFolders.filter((chosen) => fromSettings(chosen) !== folder);
  if (kept.length === settings.modelFolders.length) {
    throw new InputError(`${folder} is not a chosen folder. Chosen folders: ${kept.join(', ') || 'none'}.`);
  }
  writeSettings({ ...settings, modelFolders: kept });
  return folder;
}

export function chosenFolders(): string[] {
  return readSettings().modelFolders.map(fromSettings);
}

function fromSettings(path: string): string {
  return resolveUserPath(dataFolder(), path);
}

function fromUser(path: string): string {
  return resolveUserPath(process.cwd(), path);
}

function xdgCache(): string {
  return process.env.XDG_CACHE_HOME || join(homedir(), '.cache');
}

function huggingFaceCache(): string {
  const { HF_HUB_CACHE, HUGGINGFACE_HUB_CACHE, HF_HOME } = process.env;
  return fromUser(HF_HUB_CACHE || HUGGINGFACE_HUB_CACHE || join(HF_HOME || join(xdgCache(), 'huggingface'), 'hub'));
}

function llamaCppCache(): string {
  const { LLAMA_CACHE, LOCALAPPDATA } = process.env;
  if (LLAMA_CACHE) return fromUser(LLAMA_CACHE);
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches', 'llama.cpp');
  return join((process.platform === 'win32' && LOCALAPPDATA) || xdgCache(), 'llama.cpp');
}

/** Its present and former homes, each of which may name a downloads folder elsewhere. */
function lmStudioFolders(): string[] {
  return [join(homedir(), '.lmstudio'), join(homedir(), '.cache', 'lm-studio')].flatMap((home) => {
    const path = join(home, 'settings.json');
    const settings = existsSync(path) ? tryParseJson(readFileSync(path, 'utf8')) : undefined;
    const moved = z.object({ downloadsFolder: z.string() }).safeParse(settings).data?.downloadsFolder;
    return [join(home, 'models'), ...(moved ? [moved] : [])];
  });
}
