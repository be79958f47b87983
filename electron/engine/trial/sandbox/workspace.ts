import { z } from 'zod';
import type { Launch } from './backend.ts';
import { Channel } from './channel.ts';
import { startCommand } from './commands.ts';
import { checkMounts } from './mounts.ts';
import { BRIDGE_PORT, type Limits, type SnapshotEntry, type Workspace, type WorkspaceOptions } from './types.ts';

const SOCKET = '/.bakeoff/socket';

const DEFAULT_LIMITS: Limits = {
  memoryMiB: 1024,
  processes: 128,
  diskMiB: 256,
  outputMiB: 16,
  keptOutputBytes: 1024 * 1024,
};

const listingSchema = z.array(
  z.object({ name: z.string(), kind: z.enum(['file', 'folder', 'link', 'other']), bytes: z.number() }),
);
const entrySchema = z.object({
  text: z.string().nullable(),
  link: z.string().nullable(),
  sha256: z.string(),
  bytes: z.number(),
});
const changesSchema = z.array(z.tuple([z.string(), entrySchema.nullable()]));

export async function openWorkspace(launch: Launch, options: WorkspaceOptions): Promise<Workspace> {
  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  const mounts = checkMounts(options.mounts ?? [], options.standIns);
  if (options.socket) mounts.push({ path: SOCKET, from: options.socket });
  const channel = new Channel(launch({ mounts, covered: options.covered ?? [], limits }));
  const workspace = workspaceOver(channel, limits);
  try {
    const writes = Object.entries(options.files).map(([path, content]) => workspace.writeFile(path, content));
    const first = channel.send(options.socket ? { op: 'bridge', path: SOCKET, port: BRIDGE_PORT } : { op: 'ready' });
    await Promise.all([first.answer, ...writes]);
    return workspace;
  } catch (error) {
    await workspace.close();
    throw error;
  }
}

function workspaceOver(channel: Channel, { keptOutputBytes }: Limits): Workspace {
  let known = new Map<string, SnapshotEntry>();
  return {
    async run(options) {
      const { signal } = options;
      signal?.throwIfAborted();
      const command = startCommand(channel, keptOutputBytes, options);
      const stop = (): void => void command.stop().catch(() => {}); // `ended` rejects with the same failure.
      signal?.addEventListener('abort', stop);
      const result = await command.ended.finally(() => signal?.removeEventListener('abort', stop));
      signal?.throwIfAborted();
      return result;
    },
    async start(command) {
      const background = startCommand(channel, keptOutputBytes, { ...command, timeoutMs: null });
      // Requests are handled in order, so by this answer the command has started or has failed to.
      await channel.send({ op: 'ready' }).answer;
      return background;
    },
    async readFile(path) {
      return Buffer.from(z.string().parse(await channel.send({ op: 'read', path }).answer), 'hex').toString();
    },
    async writeFile(path, content) {
      await channel.send({ op: 'write', path, content: Buffer.from(content).toString('hex') }).answer;
    },
    async list(path) {
      return listingSchema.parse(await channel.send({ op: 'list', path }).answer);
    },
    async snapshot() {
      const changes = changesSchema.parse(await channel.send({ op: 'snapshot' }).answer);
      known = new Map(changes.map(([path, entry]) => [path, entry ?? entrySchema.parse(known.get(path))]));
      return new Map(known);
    },
    close: () => channel.close(),
  };
}
