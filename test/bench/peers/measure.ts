import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { execa } from 'execa';
import { z } from 'zod';
import { sumBy } from '#shared/collections';
import { programOrSkip } from '#test/support/programs';

export interface Usage {
  wallMs: number;
  cpuMs: number;
  peakMiB: number;
}

/** Starts this benchmark again where only loopback exists, since promptfoo calls home even with telemetry off. */
export async function enterLoopbackNamespace() {
  if (process.env.BENCH_ISOLATED) return;
  if (!['unshare', 'ip', 'time'].every((name) => programOrSkip(name))) {
    console.log('Skipped: this needs Linux with unshare, ip and GNU time (apt install util-linux iproute2 time).');
    process.exit(0);
  }
  const again = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const { exitCode } = await execa('unshare', ['-rn', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh', ...again], {
    stdio: 'inherit',
    reject: false,
    // A Node tool's `env node` then finds the Node that runs Bakeoff.
    env: { BENCH_ISOLATED: '1', PATH: dirname(process.execPath) + delimiter + process.env.PATH },
  });
  process.exit(exitCode ?? 1);
}

/** Runs a command in `folder`, counting the processes that it waits for. */
export async function measure(folder: string, command: string[], env: Record<string, string>) {
  const report = join(folder, 'usage.txt');
  const { stdout, durationMs } = await execa('time', ['-o', report, '-f', '%U %S %M', ...command], {
    cwd: folder,
    env,
    stdin: 'ignore',
  });
  const [user = NaN, system = NaN, peakKiB = NaN] = readFileSync(report, 'utf8').split(' ').map(Number);
  const usage: Usage = { wallMs: durationMs, cpuMs: 1000 * (user + system), peakMiB: peakKiB / 1024 };
  return { stdout, usage };
}

export function bytesUnder(folder: string) {
  const entries = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) =>
    statSync(join(folder, path)),
  );
  return sumBy(entries, (entry) => (entry.isFile() ? entry.size : 0));
}

export async function inFreshFolder<Result>(work: (folder: string) => Promise<Result>) {
  const folder = mkdtempSync(join(tmpdir(), 'bakeoff-bench-'));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function countFromEnvironment(name: string, usual: number) {
  return z.coerce.number(`${name} must be a number.`).int().positive().default(usual).parse(process.env[name]);
}

export function printTarget(target: string, measured: string, isMet: boolean) {
  console.log(`${isMet ? 'Met' : 'MISSED'}: ${target} (${measured}).`);
}
