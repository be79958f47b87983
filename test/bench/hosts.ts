// Times whole commands against simulated endpoints that take a fixed time for each reply.
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execaNode } from 'execa';
import { median } from 'simple-statistics';
import { shippedPath } from '#engine/paths';

const REPLY = JSON.stringify({ choices: [{ message: { content: 'yes' }, finish_reason: 'stop' }] });
const folder = mkdtempSync(join(tmpdir(), 'bakeoff-hosts-'));

/** Works on `slots` requests at once and queues the rest. */
async function endpoint(name: string, replyMs: number, slots: number) {
  const arrivals: { at: number; inFlight: number }[] = [];
  const freeAt = Array.from({ length: slots }, () => 0);
  let inFlight = 0;
  const server = createServer((request, response) => {
    if (request.resume().url !== '/v1/chat/completions') return void response.writeHead(404).end();
    const at = performance.now();
    const slot = arrivals.push({ at, inFlight: ++inFlight }) % slots;
    freeAt[slot] = Math.max(at, freeAt[slot]!) + replyMs;
    void sleep(freeAt[slot] - at).then(() => response.end(REPLY, () => inFlight--));
  });
  await once(server.listen({ port: 0, host: '127.0.0.1', backlog: 2048 }).unref(), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const spanMs = () => arrivals.at(-1)!.at - arrivals[0]!.at;
  return { contestant: { name, url, host: name }, arrivals, spanMs };
}

async function timeRun(endpoints: { contestant: object }[], runs: number, concurrency: number | 'auto') {
  const cases = Array.from({ length: 20 }, (_, id) => ({ id: `c${id}`, prompt: 'Yes?', expect: { answer: 'yes' } }));
  const contestants = endpoints.map(({ contestant }) => contestant);
  writeFileSync(join(folder, 's.yaml'), JSON.stringify({ name: 's', kind: 'tool-call', cases }));
  writeFileSync(join(folder, 'b.yaml'), JSON.stringify({ runs, concurrency, contestants, suites: ['./s.yaml'] }));
  const options = { cwd: folder, env: { BAKEOFF_HOME: folder }, nodeOptions: [] };
  return (await execaNode(shippedPath('bin/bakeoff.js'), ['run', 'b.yaml'], options)).durationMs;
}

const seconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;
const box = (name: string, replyMs = 500) => endpoint(name, replyMs, 4);

const alone = await box('a');
const one = await timeRun([alone], 5, 4);
const three = await timeRun(await Promise.all(['a', 'b', 'c'].map((name) => box(name))), 5, 4);
console.log(
  `One endpoint: ${seconds(one)}. Three: ${seconds(three)}, ${(three / one).toFixed(2)} times. Target: 1.15.`,
);

const quick = await box('a');
await timeRun([await box('slow', 1000), quick], 5, 4);
console.log(
  `Beside a host half as fast, one takes ${(quick.spanMs() / alone.spanMs()).toFixed(2)} times its time alone.`,
);

const [SLOTS, REPLY_MS] = [300, 2000];
const cluster = await endpoint('cluster', REPLY_MS, SLOTS);
await timeRun([cluster], 200, 'auto');
const { arrivals } = cluster;
const full = arrivals.findIndex(({ inFlight }) => inFlight >= SLOTS);
if (full === -1) throw new Error('The cluster was never filled.');
const rounds = (arrivals[full]!.at - arrivals[0]!.at) / REPLY_MS;
const usual = median(arrivals.slice(full).map(({ inFlight }) => inFlight));
console.log(
  `A cluster of ${SLOTS} slots is full after ${full} trials and ${rounds.toFixed(0)} replies' time, then has a median of ${usual} in flight.`,
);
rmSync(folder, { recursive: true });
