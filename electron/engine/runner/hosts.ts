import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { Entry } from '#shared/bakeoff-file';
import { listGpus } from '../hardware/gpus.ts';
import { type PortOwner, portOwners } from '../hardware/port-owner.ts';
import { hostOf } from '../serving/start-server.ts';

const TUNNEL = /^(ssh|sshd|sshd-session|autossh|kubectl|cloudflared|socat)\b/;
const MODEL_SERVER = /^(llama|ollama|vllm|sglang|kobold|lm.?studio|local-ai|text-generation|tabby)/i;
const AMD_DEVICE = '/dev/kfd';

/**
 * The machine that each entry's model runs on. A loopback address may be this machine or the mouth of a tunnel, so the
 * program behind the port decides. No server is asked, so a slow one delays nothing.
 */
export async function hostsOf(entries: readonly Entry[]): Promise<Map<Entry, string>> {
  const ports = entries.flatMap((entry) => loopbackPort(entry) ?? []);
  const owners = ports.length > 0 ? await portOwners(ports) : new Map<number, PortOwner>();
  const hasRivals = new Set(entries.filter((entry) => hostOf(entry) === 'localhost').map(loopbackPort)).size > 1;
  const isLocalByDefault = !hasRivals || (await mayHaveGpu());

  const hostBehind = (port: number): string => {
    const owner = owners.get(port);
    if (owner && TUNNEL.test(basename(owner.words[0] ?? ''))) return farEndOf(owner, port);
    // An interpreter comes first, as in `python -m vllm`.
    const servesModels = owner?.words.slice(0, 3).some((word) => MODEL_SERVER.test(basename(word)));
    const swaps = entries.some((entry) => entry.llama_swap && loopbackPort(entry) === port);
    return servesModels || swaps || isLocalByDefault ? 'localhost' : `localhost:${port}`;
  };
  return new Map(
    entries.map((entry) => {
      const port = loopbackPort(entry);
      return [entry, port === null ? hostOf(entry) : hostBehind(port)];
    }),
  );
}

/** Null where the entry leaves no doubt about its host. */
export function loopbackPort(entry: Entry): number | null {
  if (!entry.url || entry.host || hostOf(entry) !== 'localhost') return null;
  const { port, protocol } = new URL(entry.url);
  return Number(port) || (protocol === 'https:' ? 443 : 80);
}

/** One tunnel leads to one machine, unless it names others, as in `ssh -L 8081:box-a:8080 gateway`. */
function farEndOf({ pid, words }: PortOwner, port: number): string {
  const named = new RegExp(String.raw`(?<!\d)${port}:([\w.-]+):\d+`).exec(words.join(' '))?.[1];
  return named && !/^(localhost|127\.|0\.0\.0\.0)/.test(named) ? named : `tunnel ${pid}`;
}

async function mayHaveGpu(): Promise<boolean> {
  if (process.platform !== 'linux' || existsSync(AMD_DEVICE)) return true;
  const { gpus, failure } = await listGpus();
  return gpus.length > 0 || failure !== null;
}
