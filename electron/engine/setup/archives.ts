import { createReadStream } from 'node:fs';
import { mkdir, readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import AdmZip from 'adm-zip';
import { extract } from 'tar';
import unbzip2 from 'unbzip2-stream';
import { OperationError } from '../errors.ts';

/** Unpacks a .zip, .tar.bz2 or .tar.gz. Both libraries keep every entry inside `folder`. */
export async function unpack(archive: string, folder: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  const options = { cwd: folder, strict: true, preserveOwner: false };
  if (archive.endsWith('.zip')) new AdmZip(archive).extractAllTo(folder, true, true);
  else if (archive.endsWith('.bz2')) await pipeline(createReadStream(archive), unbzip2(), extract(options));
  else await extract({ ...options, file: archive });
}

export async function filesUnder(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  return entries.filter((entry) => !entry.isDirectory()).map((entry) => join(entry.parentPath, entry.name));
}

/** Archives have changed their layout between releases, so a program is looked for by name. */
export async function programUnder(folder: string, name: string): Promise<string> {
  const path = (await filesUnder(folder)).find((file) => basename(file, '.exe') === name);
  if (!path) throw new OperationError(`The download holds no ${name}.`);
  return path;
}
