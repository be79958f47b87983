// Times an agent's requests to an instant server: directly, and from the sandbox through the bridge and the recording proxy.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { execa } from 'execa';
import { quantile } from 'simple-statistics';
import { z } from 'zod';
import { ModelClient } from '#engine/runner/model-client';
import { freePort } from '#engine/serving/free-port';
import { playTrial } from '#engine/trial/kinds';
import { suiteSchema, tasksOf } from '#shared/suite';

const [ROUNDS, STEPS, FILES, TARGET_MS] = [15, 30, 10, 2];
const AGENT = `
import http.client, json, os, time, urllib.parse
connection = http.client.HTTPConnection(urllib.parse.urlparse(os.environ['OPENAI_BASE_URL']).netloc)
tools = [{'type': 'function', 'function': {'name': 'tool%d' % n, 'description': 'Does a thing. ' * 20, 'parameters': {}}} for n in range(6)]
messages, times = [{'role': 'system', 'content': 'Be careful. ' * 300}, {'role': 'user', 'content': 'Go.'}], []
for step in range(${STEPS}):
    body = json.dumps({'messages': messages, 'tools': tools, 'stream': True}).encode()
    began = time.perf_counter()
    connection.request('POST', '/v1/chat/completions', body)
    assert b'Carry on' in connection.getresponse().read()
    times.append((time.perf_counter() - began) * 1000)
    messages += [{'role': 'assistant', 'content': 'Carry on'}, {'role': 'user', 'content': 'line %d of output\\n' % step * 50}]
print(json.dumps(times))`;
const command = ['/usr/bin/python3', '-c', AGENT];

const frames = [{ delta: { content: 'Carry on' } }, { delta: {}, finish_reason: 'stop' }];
const reply = `${frames.map((choice) => `data: ${JSON.stringify({ choices: [choice] })}\n\n`).join('')}data: [DONE]\n\n`;
const server = createServer((request, response) => request.resume().on('end', () => response.end(reply)));
const port = await freePort();
await once(server.listen(port, '127.0.0.1'), 'listening');
const url = `http://127.0.0.1:${port}/v1`;

const files = Object.fromEntries(Array.from({ length: FILES }, (_unused, index) => [`${index}.txt`, 'text']));
const cases = [{ id: 'go', prompt: 'Go.', files, expect: {} }];
const [task] = tasksOf(suiteSchema.parse({ name: 'bench', domain: 'bench', kind: 'agent', cases }));
const client = new ModelClient(
  {
    endpoint: { url, key: null },
    loadMs: null,
    recover: (fault) => Promise.resolve(fault),
    facts: { maySharePool: false, context: null },
  },
  100,
  { signal: new AbortController().signal, log: console.error },
);

const timesIn = (stdout = ''): number[] => z.array(z.number()).length(STEPS).parse(JSON.parse(stdout));
const [direct, proxied]: [number[], number[]] = [[], []];
for (let round = 0; round < ROUNDS; round++) {
  direct.push(
    ...timesIn((await execa('/usr/bin/python3', command.slice(1), { env: { OPENAI_BASE_URL: url } })).stdout),
  );
  const { checked } = await playTrial(task!, {
    ask: (request, listener) => client.ask(request, { listener }),
    settings: { model: 'instant', stream: true },
    limits: { steps: STEPS, outputTokens: 100, context: null },
    agent: { shown: command, argv: command, env: {}, mounts: [], standIns: {}, digest: '' },
  });
  const trace = await checked;
  if (trace.steps.length !== STEPS) throw new Error(`Only ${trace.steps.length} steps were recorded.`);
  proxied.push(...timesIn(trace.agent?.stdout));
}
server.close().closeAllConnections();

console.log(`${direct.length} streamed requests of 6 to 35 KB, ${FILES} files. Target: under ${TARGET_MS} ms added.`);
// On a busy machine the median is mostly time spent waiting for a core.
for (const [name, share] of Object.entries({ median: 0.5, 'fastest tenth': 0.1 })) {
  const [bare, whole] = [quantile(direct, share), quantile(proxied, share)];
  console.log(
    `${name}: ${bare.toFixed(2)} ms direct, ${whole.toFixed(2)} ms through the proxy, ${(whole - bare).toFixed(2)} ms added`,
  );
}
