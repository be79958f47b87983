import { createHash } from 'node:crypto';
import { readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { z } from 'zod';
import { writeAtomically } from '#engine/atomic-write';
import { dataFolder } from '#engine/paths';

/**
 * A fact about a file's content, kept for as long as the file's real path, size and modification time stay the same.
 * Each fact is a file of its own, renamed into place, so several processes need no lock.
 */
export class FileMemo<Value> {
  constructor(
    private readonly kind: string,
    private readonly schema: z.ZodType<Value>,
  ) {}

  /** Names the file as it is now. Take it before reading the file, so that a change meanwhile is not missed. */
  keyOf(path: string): string {
    const { size, mtimeMs } = statSync(path);
    return createHash('sha256')
      .update(`${realpathSync.native(path)}\0${size}\0${mtimeMs}`)
      .digest('hex');
  }

  get(key: string): Value | undefined {
    try {
      return this.schema.parse(JSON.parse(readFileSync(this.entry(key), 'utf8')));
    } catch {
      return undefined;
    }
  }

  set(key: string, value: Value): Value {
    try {
      writeAtomically(this.entry(key), JSON.stringify(value), { flush: false });
    } catch {
      // A full or read-only data folder only means working the fact out again next time.
    }
    return value;
  }

  private entry(key: string): string {
    return join(dataFolder(), 'cache', this.kind, `${key}.json`);
  }
}
