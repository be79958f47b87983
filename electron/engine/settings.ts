import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { type Settings, settingsSchema } from '#shared/settings';
import { writeAtomically } from './atomic-write.ts';
import { InputError, messageOf } from './errors.ts';
import { readText } from './files/read-text.ts';
import { dataFolder } from './paths.ts';

const LIMIT_MIB = 1;

export function settingsPath(): string {
  return join(dataFolder(), 'settings.json');
}

export function readSettings(): Settings {
  const path = settingsPath();
  const text = existsSync(path) ? readText(path, LIMIT_MIB).trim() : '';
  try {
    return settingsSchema.parse(JSON.parse(text || '{}'));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new InputError(`${path}: ${cause}\nCorrect the file, or delete it to go back to the defaults.`);
  }
}

export function writeSettings(settings: Settings): void {
  writeAtomically(settingsPath(), `${JSON.stringify(settingsSchema.parse(settings), null, 2)}\n`);
}
