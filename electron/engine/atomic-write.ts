import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/** A reader, or a crash, sees the old content or the new and never a part. A cache can spare itself the `flush`. */
export function writeAtomically(path: string, content: string | Uint8Array, { flush = true } = {}): void {
  replaceFile(path, (draft) => writeFileSync(draft, content, { flush }));
}

/** The same, for content that is written piece by piece to the path `draft`. */
export function replaceFile(path: string, write: (draft: string) => void): void {
  const draft = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true });
  try {
    write(draft);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}
