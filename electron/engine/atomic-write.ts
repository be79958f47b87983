import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/** A reader, or a crash, sees the old content or the new and never a part. A cache can spare itself the `flush`. */
export function writeAtomically(path: string, content: string, { flush = true } = {}): void {
  const draft = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    writeFileSync(draft, content, { flush });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
