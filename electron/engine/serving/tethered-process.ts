import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

const GRACE_MS = 3000;

// The shell leaves a watcher in its process group and becomes the program. The watcher waits on a pipe from Bakeoff,
// which the system closes however Bakeoff dies, and then ends the group. Windows needs none: Node puts its children
// in a job object that dies with it.
export const TETHER = `exec 3<&0
/bin/sh -c 'trap "" TERM; read -r _; kill -TERM 0; sleep 1 || /bin/sleep 1; kill -KILL 0' <&3 >/dev/null 2>&1 3<&- &
exec "$@" </dev/null 3<&-`;

export interface TetheredProcess {
  pid: number | undefined;
  /** Resolves, after the last line of output, to how it ended. */
  ended: Promise<string>;
  hasEnded: () => boolean;
  stop: () => Promise<void>;
}

interface Options {
  cwd?: string;
  env: NodeJS.ProcessEnv;
  onLine: (line: string) => void;
  /** How long `stop` lets it tidy up. */
  graceMs?: number;
}

/** Starts a program that cannot outlive Bakeoff, even after `kill -9`. */
export function spawnTethered(
  program: string,
  args: readonly string[],
  { onLine, graceMs = GRACE_MS, ...options }: Options,
): TetheredProcess {
  const child =
    process.platform === 'win32'
      ? spawn(program, args, { ...options, windowsHide: true })
      : spawn('/bin/sh', ['-c', TETHER, 'sh', program, ...args], { ...options, detached: true });
  for (const input of [child.stdout, child.stderr]) createInterface({ input }).on('line', onLine);
  let hasEnded = false;
  // Node closes the child's stdin when it exits, which sets the watcher on whatever the program left behind.
  child.once('exit', () => (hasEnded = true));
  const ended = new Promise<string>((resolve) => {
    child.once('error', (error) => resolve(error.message));
    child.once('close', (code, signal) => resolve(signal ?? `exit status ${code}`));
  }).finally(() => (hasEnded = true));

  return {
    pid: child.pid,
    ended,
    hasEnded: () => hasEnded,
    async stop() {
      child.kill('SIGTERM');
      await Promise.race([ended, sleep(graceMs, undefined, { ref: false })]);
      child.kill('SIGKILL');
      await ended;
    },
  };
}
