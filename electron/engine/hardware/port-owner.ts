import { readdir, readFile, readlink } from 'node:fs/promises';

const LISTENING = '0A';

export interface PortOwner {
  pid: number;
  /** Its command line. */
  words: string[];
}

/** Which program listens on each port. It reads /proc, so it finds none outside Linux, nor another user's, and contacts nothing. */
export async function portOwners(ports: readonly number[]): Promise<Map<number, PortOwner>> {
  const tables = await Promise.all(['tcp', 'tcp6'].map((name) => readProc(`net/${name}`)));
  const portOfSocket = new Map<string, number>();
  for (const row of tables.join('\n').split('\n')) {
    const cells = row.trim().split(/\s+/);
    const port = parseInt(cells[1]?.split(':')[1] ?? '', 16);
    if (cells[3] === LISTENING && ports.includes(port)) portOfSocket.set(`socket:[${cells[9]}]`, port);
  }

  const owners = new Map<number, PortOwner>();
  const pids = portOfSocket.size > 0 ? (await list('')).filter((name) => /^\d+$/.test(name)) : [];
  const inspect = async (pid: string): Promise<void> => {
    const links = (await list(`${pid}/fd`)).map((file) => readlink(`/proc/${pid}/fd/${file}`).catch(() => ''));
    for (const port of (await Promise.all(links)).flatMap((link) => portOfSocket.get(link) ?? []))
      owners.set(port, { pid: Number(pid), words: (await readProc(`${pid}/cmdline`)).split('\0') });
  };
  await Promise.all(pids.map(inspect));
  return owners;
}

const readProc = (path: string): Promise<string> => readFile(`/proc/${path}`, 'utf8').catch(() => '');
const list = (path: string): Promise<string[]> => readdir(`/proc/${path}`).catch(() => []);
