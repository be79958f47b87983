import { execa } from 'execa';
import { InputError, OperationError } from '../../errors.ts';
import { FOLDER_LIMITS } from '../case-folders.ts';

export interface TreeEntry {
  mode: string;
  object: string;
}

/** Reads a repository through commands that write nothing to it, not even its index. */
export class Repository {
  constructor(readonly folder: string) {}

  async text(...args: string[]): Promise<string> {
    return (await this.bytes(args)).toString().trimEnd();
  }

  async commit(revision: string, whenMissing: string): Promise<string> {
    return this.text('rev-parse', '--verify', '--end-of-options', `${revision}^{commit}`).catch((error: unknown) => {
      throw error instanceof InputError ? new InputError(whenMissing) : error;
    });
  }

  /** Files and links by path. Submodules are left out. */
  async tree(commit: string): Promise<Map<string, TreeEntry>> {
    const lines = (await this.text('ls-tree', '-r', '-z', '-l', '--full-tree', commit)).split('\0');
    const blobs = lines.flatMap((line) => {
      const [, mode = '', object = '', size = '', path] = /^(\d+) blob (\w+) +(\d+)\t([^]+)$/.exec(line) ?? [];
      return path === undefined || path.split('/').includes('..') ? [] : [{ path, mode, object, size: Number(size) }];
    });
    if (
      blobs.length > FOLDER_LIMITS.files ||
      blobs.reduce((sum, { size }) => sum + size, 0) > FOLDER_LIMITS.mebibytes * 2 ** 20
    ) {
      throw new InputError(
        `That commit is over the limit of ${FOLDER_LIMITS.files} files or ${FOLDER_LIMITS.mebibytes} MiB for a workspace.`,
      );
    }
    return new Map(blobs.map(({ path, mode, object }) => [path, { mode, object }]));
  }

  async contents(objects: readonly string[]): Promise<Buffer[]> {
    const output = await this.bytes(['cat-file', '--batch'], objects.map((object) => `${object}\n`).join(''));
    let at = 0;
    return objects.map(() => {
      const start = output.indexOf('\n', at) + 1;
      const size = Number(output.toString('utf8', at, start).split(' ')[2]);
      at = start + size + 1;
      return output.subarray(start, start + size);
    });
  }

  private async bytes(args: string[], input = ''): Promise<Buffer> {
    const result = await execa('git', ['-C', this.folder, ...args], {
      input,
      encoding: 'buffer',
      reject: false,
      stripFinalNewline: false,
      maxBuffer: 2 ** 28,
    });
    if (result.code === 'ENOENT') throw new OperationError('git is not installed.');
    if (result.failed) throw new InputError(`${this.folder}: ${Buffer.from(result.stderr).toString().trim()}`);
    return Buffer.from(result.stdout);
  }
}
