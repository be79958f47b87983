import { constants, existsSync, lstatSync, readdirSync, realpathSync, rmSync, type Stats } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { execa } from 'execa';
import pMap from 'p-map';
import { z } from 'zod';
import { InputError } from '../../errors.ts';
import { fingerprint, sha256, sha256OfFile } from '../../hash.ts';
import { FileMemo } from '../../models/file-memo.ts';
import { makeTemporaryFolder } from '../../temporary-folder.ts';

const MOST_FILES = 300_000;
const LARGE_FILE = 2 ** 22;
/** These change without the agent changing. */
const INCIDENTAL =
  /(^|\/)(__pycache__|\.git|\.cache)(\/|$)|\.dist-info\/(RECORD|direct_url\.json)$|(^|\/)\.package-lock\.json$/;
/** These only say where a virtual environment is. */
const PLACED = /^(bin\/|pyvenv\.cfg$)/;

const digests = new FileMemo('agents', z.string());
const copies = new Map<string, Promise<string>>();

/** A file or folder as it is now. */
export class Content {
  private readonly root: string;
  private readonly entries: { name: string; info: Stats }[];

  constructor(readonly path: string) {
    this.root = realpathSync(path);
    this.entries = [{ name: '', info: lstatSync(this.root) }];
    for (const { name: folder, info } of this.entries) {
      const names = info.isDirectory() ? readdirSync(join(this.root, folder)).sort() : [];
      for (const name of names.map((each) => join(folder, each)).filter((each) => !INCIDENTAL.test(each)))
        this.entries.push({ name, info: lstatSync(join(this.root, name)) });
      if (this.entries.length > MOST_FILES)
        throw new InputError(`${path} has over ${MOST_FILES} files. Give the agent a folder of its own.`);
    }
  }

  /** The same wherever it is installed. Files are read again only when one has changed. */
  async digest(): Promise<string> {
    const stamp = this.stamp();
    const known = digests.get(stamp);
    if (known) return known;
    const isEnvironment = existsSync(join(this.root, 'pyvenv.cfg'));
    const files = this.entries.filter(({ name, info }) => info.isFile() && !(isEnvironment && PLACED.test(name)));
    const hashed = await pMap(files, async ({ name, info }) => [name, await hashOf(join(this.root, name), info)], {
      concurrency: 16,
    });
    return digests.set(stamp, fingerprint(hashed));
  }

  /** Under root the sandbox runs as `nobody`, so what is private is shown as a copy, which lasts as long as Bakeoff runs. */
  async standIn(): Promise<string | null> {
    if (process.getuid?.() !== 0 || this.entries.every(({ info }) => isPublic(info))) return null;
    const stamp = this.stamp();
    const copy = copies.get(stamp) ?? publicCopy(this.root);
    copies.set(stamp, copy);
    return copy;
  }

  private stamp(): string {
    return sha256(
      [this.root, ...this.entries.map(({ name, info }) => `${name} ${info.size} ${info.ctimeMs}`)].join('\0'),
    );
  }
}

export function isPublic({ mode }: Stats): boolean {
  return (mode & constants.S_IROTH) !== 0 && (!(mode & constants.S_IXUSR) || (mode & constants.S_IXOTH) !== 0);
}

async function hashOf(path: string, { size }: Stats): Promise<string> {
  return size > LARGE_FILE
    ? sha256OfFile(path)
    : createHash('sha256')
        .update(await readFile(path))
        .digest('hex');
}

async function publicCopy(path: string): Promise<string> {
  const folder = makeTemporaryFolder();
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  const copy = join(folder, 'agent');
  await execa('cp', ['-a', path, copy]);
  await execa('chmod', ['-R', 'a+rX', copy]);
  return copy;
}
