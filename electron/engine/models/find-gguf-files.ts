import { readdir, realpath, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { messageOf } from '#engine/errors';

/** `.no_exist` is where the Hugging Face cache keeps empty files for names that a repository lacks. */
const SKIPPED_FOLDERS = new Set(['.git', '.no_exist', 'node_modules']);

/** Every .gguf name under `roots`, which may be files too. Links are followed, and each real folder is read once. */
export async function findGgufFiles(roots: readonly string[]): Promise<{ files: string[]; warnings: string[] }> {
  const files: string[] = [];
  const warnings: string[] = [];
  const visited = new Set<string>();

  async function visit(folder: string): Promise<void> {
    const real = await realpath(folder);
    if (visited.has(real)) return;
    visited.add(real);
    for (const entry of await readdir(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (entry.isDirectory() || (entry.isSymbolicLink() && (await isFolder(path)))) {
        if (!SKIPPED_FOLDERS.has(entry.name)) await visit(path).catch(warnAbout(path));
      } else if (isGgufName(entry.name)) files.push(path);
    }
  }

  const warnAbout = (folder: string) => (error: unknown) => {
    warnings.push(`${folder} cannot be read: ${messageOf(error)}.`);
  };

  for (const root of roots.map((path) => resolve(path))) {
    if ((await stat(root).catch(() => null))?.isFile()) files.push(root);
    else await visit(root).catch(warnAbout(root));
  }
  return { files, warnings };
}

/** macOS leaves a `._NAME` file beside each file on a foreign disk. */
function isGgufName(name: string): boolean {
  return name.toLowerCase().endsWith('.gguf') && !name.startsWith('._');
}

async function isFolder(path: string): Promise<boolean> {
  return (await stat(path).catch(() => null))?.isDirectory() ?? false;
}
