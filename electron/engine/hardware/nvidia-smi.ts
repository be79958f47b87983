import { delimiter, win32 } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import which from 'which';
import { shorten } from '#shared/format';

/** `failure` is null where nvidia-smi answered, and also where the machine has none. */
interface Answer {
  rows: string[][];
  failure: string | null;
}

// A card that is not in persistence mode takes a few seconds to wake.
const TIMEOUT_MS = 8000;
const WSL_FOLDER = '/usr/lib/wsl/lib';

const running = new Map<string, Promise<Answer>>();

/** The rows of a `--query-…` option. Callers that ask at once share a process, so hung ones never pile up. */
export async function queryNvidiaSmi(query: string): Promise<Answer> {
  const program = findNvidiaSmi();
  if (!program) return { rows: [], failure: null };
  const key = `${program} ${query}`;
  const answer = running.get(key) ?? ask(program, query).finally(() => running.delete(key));
  running.set(key, answer);
  // A process stuck inside the driver survives even SIGKILL, so the wait has a limit of its own.
  return Promise.race([answer, sleep(TIMEOUT_MS + 1000, hung(), { ref: false })]);
}

/** Null for a placeholder such as `[N/A]`, which means unknown and never zero. */
export function numberIn(cell: string | undefined): number | null {
  return cell && /^\d{1,15}$/.test(cell) ? Number(cell) : null;
}

function findNvidiaSmi(): string | null {
  const { PATH, ProgramFiles } = process.env;
  const offPath = ProgramFiles ? win32.join(ProgramFiles, 'NVIDIA Corporation', 'NVSMI') : WSL_FOLDER;
  return which.sync('nvidia-smi', { nothrow: true, path: [PATH, offPath].filter(Boolean).join(delimiter) });
}

async function ask(program: string, query: string): Promise<Answer> {
  const result = await execa(program, [query, '--format=csv,noheader,nounits'], {
    reject: false,
    timeout: TIMEOUT_MS,
    killSignal: 'SIGKILL',
  });
  if (result.timedOut) return hung();
  if (result.failed) {
    // Its errors go to stdout.
    const said = (result.stdout || result.stderr || result.shortMessage || '').replace(/\s+/g, ' ').trim();
    return { rows: [], failure: `nvidia-smi failed: ${shorten(said.replace(/\.$/, ''), 300)}.` };
  }
  return { rows: rowsIn(result.stdout), failure: null };
}

export function rowsIn(output: string): string[][] {
  const rows = output.split('\n').map((line) => line.trim().split(', '));
  // Warnings come between the rows. Every query starts with a number, which tells them apart.
  return rows.filter(([first]) => numberIn(first) !== null);
}

function hung(): Answer {
  return { rows: [], failure: `nvidia-smi did not answer within ${TIMEOUT_MS / 1000} s.` };
}
