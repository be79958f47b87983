import { existsSync, readFileSync } from 'node:fs';
import { freemem, totalmem } from 'node:os';
import { join, posix } from 'node:path';
import { execa } from 'execa';

interface Bytes {
  total: number;
  free: number;
}

const MIB = 2 ** 20;

const CGROUP_VERSIONS = [
  { member: /^0::(.*)$/m, mount: '', limit: 'memory.max', usage: 'memory.current' },
  { member: /^\d+:memory:(.*)$/m, mount: 'memory', limit: 'memory.limit_in_bytes', usage: 'memory.usage_in_bytes' },
];

/** File cache counts as free, since the system gives it up on demand. `limited` means that a cgroup sets the total. */
export async function readSystemMemory(): Promise<{ totalMiB: number; freeMiB: number; limited: boolean }> {
  const machine = { total: totalmem(), free: await freeBytes() };
  const bounds = [machine, ...cgroupLimits()];
  const total = Math.min(...bounds.map((bound) => bound.total));
  const free = Math.min(total, ...bounds.map((bound) => bound.free));
  return { totalMiB: Math.floor(total / MIB), freeMiB: Math.floor(free / MIB), limited: total < machine.total };
}

/** The limits on this process's cgroup and on each one above it. `process.availableMemory` counts file cache as used. */
export function cgroupLimits(root = '/'): Bytes[] {
  const membership = textOf(join(root, 'proc/self/cgroup'));
  return CGROUP_VERSIONS.flatMap(({ member, mount, limit, usage }) =>
    withAncestors(member.exec(membership)?.[1] ?? '/').flatMap((group) => {
      const read = (file: string): string => textOf(join(root, 'sys/fs/cgroup', mount, group, file));
      const total = Number(read(limit));
      if (!(total > 0)) return [];
      const used = Number(read(usage)) - fileCacheIn(read('memory.stat'));
      return [{ total, free: Math.max(0, total - used) }];
    }),
  );
}

async function freeBytes(): Promise<number> {
  if (process.platform !== 'darwin') return freemem();
  // There `freemem` leaves out the file cache, so it is near zero on any machine that has been up for a while.
  const { stdout: percentFree } = await execa('/usr/sbin/sysctl', ['-n', 'kern.memorystatus_level']);
  return (totalmem() * Number(percentFree)) / 100;
}

function fileCacheIn(stat: string): number {
  const counts = new Map(stat.split('\n').map((line) => [line.split(' ')[0], Number(line.split(' ')[1])]));
  const count = (name: string): number => counts.get(`total_${name}`) ?? counts.get(name) ?? 0;
  return count('active_file') + count('inactive_file');
}

function withAncestors(group: string): string[] {
  const parent = posix.dirname(group);
  return parent === group ? [group] : [group, ...withAncestors(parent)];
}

function textOf(path: string): string {
  return existsSync(path) ? readFileSync(path, 'utf8') : '';
}
