import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { parse, TomlError } from 'smol-toml';
import { z } from 'zod';
import { formatCount } from '#shared/format';
import type { FormatReference } from '#shared/suite-reference';
import { InputError } from '../../errors.ts';
import { readText } from '../../files/read-text.ts';
import { validate } from '../../files/validate.ts';
import { taskDigest } from '../../harbor/task-digest.ts';
import type { Converted } from './converted.ts';

type Reference = Extract<FormatReference, { format: 'harbor' }>;

const TASK_FILE = 'task.toml';
const MOST_TASKS = 10_000;
const TEXT_LIMIT_MIB = 1;

// Metadata is free-form, so what does not fit is left out.
const label = z.string().trim().min(1).max(200).optional().catch(undefined);
const taskFileSchema = z.object({
  metadata: z.object({ category: label, difficulty: label, tags: z.array(label).catch([]) }).optional(),
  steps: z.array(z.object({ name: z.string() })).default([]),
});

export function recogniseHarbor(path: string): FormatReference[] {
  return statSync(path).isDirectory() && foldersWith(TASK_FILE, path).length > 0 ? [{ format: 'harbor', path }] : [];
}

/** A task folder, or a folder of them. Only what Bakeoff shows is read: the rest is Harbor's to check. */
export function readHarbor({ format: _format, path: given, ...options }: Reference): Converted {
  const path = statSync(given).isDirectory() ? given : dirname(given);
  const folders = foldersWith(TASK_FILE, path);
  if (folders.length === 0) {
    const isOld = foldersWith('task.yaml', path).length > 0;
    throw new InputError(
      isOld
        ? `${path} has tasks in Terminal-Bench's first format (task.yaml). Convert them with \`harbor task migrate\`.`
        : `${path} has no ${TASK_FILE}, nor has any folder in it. Name a Harbor task folder, or a folder of them.`,
    );
  }
  if (folders.length > MOST_TASKS)
    throw new InputError(`${path} is over the limit of ${formatCount(MOST_TASKS)} tasks. Split it.`);
  const files: string[] = [];
  const read = (...parts: string[]): string => {
    files.push(join(...parts));
    return readText(join(...parts), TEXT_LIMIT_MIB);
  };
  const cases = folders.map((folder) => {
    const { metadata, steps } = parseTaskFile(read(folder, TASK_FILE), join(folder, TASK_FILE));
    const stages = steps.length > 0 ? steps.map(({ name }) => join(folder, 'steps', name)) : [folder];
    const prompt = stages.map((stage) => read(stage, 'instruction.md').replace(/\r\n?/g, '\n').trim()).join('\n\n');
    const tags = [metadata?.category, metadata?.difficulty, ...(metadata?.tags ?? [])].flatMap((tag) => tag ?? []);
    return { ...options, id: basename(folder), prompt, tags: [...new Set(tags)], folder, digest: taskDigest(folder) };
  });
  const name = basename(path) + (options.agent ? ` (${options.agent})` : '');
  return {
    suite: { kind: 'harbor', name, domain: name, description: 'Tasks that Harbor runs in containers.', cases },
    places: folders.map((folder) => join(folder, TASK_FILE)),
    files,
  };
}

function foldersWith(file: string, path: string): string[] {
  if (existsSync(join(path, file))) return [path];
  const inner = readdirSync(path).map((name) => join(path, name));
  return inner.filter((folder) => existsSync(join(folder, file))).sort();
}

function parseTaskFile(text: string, file: string): z.infer<typeof taskFileSchema> {
  try {
    return validate(taskFileSchema, parse(text, { integersAsBigInt: 'asNeeded' }), () => file);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new InputError(`${file}:${error.line}: ${error.message.split('\n')[0]}. Check its quotes and brackets.`);
  }
}
