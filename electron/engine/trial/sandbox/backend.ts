import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { SUPERVISOR } from './supervisor/program.ts';
import type { Limits } from './types.ts';

/** What a backend shows inside the sandbox besides system programs. */
export interface Enclosure {
  mounts: string[];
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

export function supervisorArguments(limits: Limits): string[] {
  return ['-I', '-S', '-X', 'utf8', '-c', SUPERVISOR, JSON.stringify(limits)];
}
