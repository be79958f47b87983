import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { SUPERVISOR } from './supervisor/program.ts';
import type { Limits } from './types.ts';

/** A read-only file or folder. */
export interface Bind {
  /** Its place in the sandbox. */
  path: string;
  /** Its place on the host. */
  from: string;
}

/** What a backend shows inside the sandbox besides system programs. */
export interface Enclosure {
  mounts: Bind[];
  /** Folders to show as empty. */
  covered: string[];
  limits: Limits;
}

/** Starts the supervisor in isolation. Everything must end when its standard input closes. */
export type Launch = (enclosure: Enclosure) => ChildProcessWithoutNullStreams;

export interface Backend {
  description: string;
  launch: Launch;
}

export const WRITABLE_FOLDERS = ['/workspace', '/tmp', '/dev/shm'];
export const NOBODY = 65534;
export const MIB = 1024 * 1024;

/** The kernel's cap has one place for the supervisor, and one that shows it that the limit was passed. */
export function processCap(limits: Limits): number {
  return limits.processes + 2;
}

/** Python's arguments. The supervisor sets `processCap` as its user's limit, unless it is null. */
export function supervisorArguments(limits: Limits & { processCap: number | null }, source = SUPERVISOR): string[] {
  return ['-I', '-S', '-X', 'utf8', '-c', source, JSON.stringify(limits)];
}
