// A whole bakeoff on a real llama-server, model loads included. See docs/performance.md.
import assert from 'node:assert/strict';
import { basename, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { shippedPath } from '#engine/paths';
import { freePort } from '#engine/serving/free-port';
import { llamaServerPath } from '#engine/serving/llama-process';
import { openStore } from '#engine/store/store';
import { loadSuite } from '#engine/suites/load-suite';
import { sumBy } from '#shared/collections';
import { formatCount, formatDuration, formatPercent } from '#shared/format';
import { isJsonObject } from '#shared/json';
import { formatTable } from '../../electron/cli/table.ts';
import {
  bytesUnder,
  countFromEnvironment,
  enterLoopbackNamespace,
  inFreshFolder,
  printTarget,
} from './peers/measure.ts';
import { findPeers, type Peer, runBakeoff } from './peers/tools.ts';
import { type BenchSuite, trialsIn, type Work } from './peers/work.ts';

await enterLoopbackNamespace();

const CASES = countFromEnvironment('BENCH_CASES', 4);
const TUNED_SLOTS = countFromEnvironment('BENCH_SLOTS', 1);
const CONTEXT = 4096;
const gguf = resolve(process.env.BENCH_MODEL ?? shippedPath('fixtures', 'models', 'tiny.gguf'));
const args = process.env.BENCH_SERVER_ARGS?.split(/\s+/).filter(Boolean) ?? [];
// The tiny model takes a token for each byte, so it needs shorter prompts, and a cache that holds four of them.
const isTiny = process.env.BENCH_MODEL === undefined;
const USUAL_FLAGS = isTiny ? ['-c', `${4 * CONTEXT}`] : [];
// A flag that changes nothing tells the two apart, or Bakeoff would load the model once where the peers load it twice.
const contestants = ['first', 'second'].map((name, index) => ({
  name,
  gguf,
  args: [...args, '--timeout', `${3600 + index}`],
  context: CONTEXT,
}));

/** A built-in suite's prompt, tools and first one-call cases, with the checks that every tool can make. */
function sampleOf(name: string): BenchSuite {
  const { system = '', tools, cases } = loadSuite(name, process.cwd()).suite;
  const usable = cases.flatMap(({ id, prompt, history, expect: { calls } }) => {
    const [call] = calls;
    if (!call || calls.length > 1 || history.length > 0) return [];
    const plain = Object.entries(call.arguments).filter(([, value]) => !isJsonObject(value));
    return { id, prompt, call: { name: call.name, arguments: Object.fromEntries(plain) } };
  });
  return {
    name,
    system: isTiny ? system.slice(0, 400) : system,
    tools: tools.map((tool) => ({ name: tool.name, description: tool.description, parameters: tool.parameters })),
    cases: usable.slice(0, CASES),
  };
}

// Greedy sampling makes the model write the same for every tool, so none is timed on luckier replies.
const work: Work = {
  suites: ['todo', 'calendar'].map(sampleOf),
  runs: 3,
  sampling: { temperature: 0, max_tokens: countFromEnvironment('BENCH_MAX_TOKENS', 64) },
};
const trials = contestants.length * trialsIn(work);

/** One server and one command for each contestant, so that no peer pays for switching models. */
async function runPeer({ run }: Peer, slots?: number) {
  const total = { wallMs: 0, scored: 0, passed: 0, log: '' };
  const tuning = slots ? ['-np', `${slots}`, '-c', `${slots * CONTEXT}`, '--fit', 'off', '-ngl', '999'] : USUAL_FLAGS;
  for (const _ of contestants) {
    const port = await freePort();
    const startedAt = performance.now();
    const server = execa(llamaServerPath(), ['-m', gguf, '--port', `${port}`, ...tuning, ...args], { reject: false });
    try {
      while (!(await fetch(`http://127.0.0.1:${port}/health`).catch(() => null))?.ok) {
        if (server.exitCode !== null || server.signalCode) throw new Error((await server).stderr);
        await sleep(25);
      }
      total.wallMs += performance.now() - startedAt;
      const result = await run(work, `http://127.0.0.1:${port}/v1`, slots);
      for (const key of ['wallMs', 'scored', 'passed'] as const) total[key] += result[key];
    } finally {
      server.kill();
      total.log += (await server).stderr;
    }
  }
  return total;
}

/** What the server's log says it did. Times overlap where requests did. */
function serverWork(log: string) {
  const phase = (pattern: RegExp) => {
    const lines = [...log.matchAll(pattern)];
    return { ms: sumBy(lines, (line) => Number(line[1])), tokens: sumBy(lines, (line) => Number(line[2])) };
  };
  return {
    prefill: phase(/prompt eval time = +([\d.]+) ms \/ +(\d+) tokens/g),
    decode: phase(/(?<!prompt) eval time = +([\d.]+) ms \/ +(\d+) tokens/g),
  };
}

const rows = [['', 'Wall time', 'Scored', 'Passed', 'Tokens read', 'Tokens written']];
function addRow(name: string, { wallMs, scored, passed, log }: Awaited<ReturnType<typeof runPeer>>) {
  const { prefill, decode } = serverWork(log);
  console.error(`${name}: ${formatDuration(wallMs)}`);
  rows.push([name, formatDuration(wallMs), ...[scored, passed, prefill.tokens, decode.tokens].map(formatCount)]);
  if (scored !== trials) {
    console.log(`INVALID: ${name} scored ${scored} of ${trials} trials.`);
    process.exitCode = 1;
  }
  return wallMs;
}

const peers = findPeers();
const ours = await runBakeoff(work, { contestants });
addRow('Bakeoff', ours);
const [asShipped, tuned]: [number[], number[]] = [[], []];
for (const peer of peers) {
  asShipped.push(addRow(`${peer.name}, defaults`, await runPeer(peer)));
  tuned.push(addRow(`${peer.name}, tuned`, await runPeer(peer, TUNED_SLOTS)));
}
console.log(`\n${trials} trials on ${basename(gguf)}.\n\n${formatTable(rows, [1, 2, 3, 4, 5])}\n`);

const { prefill, decode } = serverWork(ours.log);
assert(decode.tokens > 0, "Bakeoff's log has no timings.");
const share = ({ ms }: { ms: number }) => formatPercent(ms / ours.wallMs);
console.log(`Of Bakeoff's wall time, the server read prompts for ${share(prefill)} and wrote for ${share(decode)}.`);
const empty = await inFreshFolder(async (folder) => {
  openStore(folder).close();
  return bytesUnder(folder);
});
const storedKB = (ours.storedBytes - empty) / trials / 1000;
printTarget(
  'under 4 KB stored per trial, with the suites and all server logs counted in',
  `${storedKB.toFixed(1)} KB`,
  storedKB < 4,
);
if (peers.length > 0) {
  const [toShipped, toTuned] = [ours.wallMs / Math.min(...asShipped), ours.wallMs / Math.min(...tuned)];
  printTarget("half the faster peer's time with its defaults", `ratio ${toShipped.toFixed(2)}`, toShipped <= 0.5);
  printTarget('ahead of the faster tuned peer', `ratio ${toTuned.toFixed(2)}`, toTuned < 1);
}
