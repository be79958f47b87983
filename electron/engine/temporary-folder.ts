import { existsSync, mkdtempSync, readdirSync, readlinkSync, rmSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { codeOf } from './errors.ts';
import { fingerprint } from './hash.ts';

const PID_NAMESPACE = '/proc/self/ns/pid';

let scope: string | undefined;

/** A private folder, which its caller removes. Its name says whose it is, so that one left by a killed process goes later. */
export function makeTemporaryFolder(prefix = 'bakeoff-'): string {
  if (scope === undefined) {
    // A pid means nothing on another machine or in another container, which may share the folder.
    scope = fingerprint([hostname(), existsSync(PID_NAMESPACE) && readlinkSync(PID_NAMESPACE)]).slice(0, 6);
    removeAbandoned(new RegExp(String.raw`^bakeoff-(?:[a-z-]+-)?${scope}\.(\d+)\.\w{6}$`));
  }
  return mkdtempSync(join(tmpdir(), `${prefix}${scope}.${process.pid}.`));
}

function removeAbandoned(pattern: RegExp): void {
  for (const name of readdirSync(tmpdir())) {
    const pid = Number(pattern.exec(name)?.[1]);
    try {
      if (pid && hasEnded(pid)) rmSync(join(tmpdir(), name), { recursive: true, force: true });
    } catch {
      // Another user's.
    }
  }
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}
