// A stand-in for llama-swap: one model at a time, each in a process group of its own. It knows no macro but ${PORT}.
// A selector takes its first target, and peers are only listed.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { parse } from 'yaml';

const flag = (name) => process.argv[process.argv.indexOf(name) + 1];
const config = parse(readFileSync(flag('-config'), 'utf8'));
const ids = Object.keys(config.models).sort();
const logs = new Map(ids.map((id) => [id, '']));
const portOf = (id) => config.startPort + ids.indexOf(id);
const idOf = (name) => ids.find((id) => id === name || config.models[id].aliases?.includes(name));
const entries = (part) => Object.entries(config[part] ?? {});
const listing = [
  ...ids.map((id) => [id, { type: 'model' }]),
  ...entries('selectors').flatMap(([id, { unlisted, targets }]) =>
    unlisted ? [] : [[id, { type: 'selector', targets }]],
  ),
  ...entries('peers').flatMap(([peerID, { models }]) =>
    models.map((id) => [`${peerID}/${id}`, { type: 'peer', peerID }]),
  ),
].map(([id, llamaswap]) => ({ id, owned_by: 'llama-swap', meta: { llamaswap } }));
let active = null;
let current = null;
let turn = Promise.resolve();

async function unload() {
  if (!current) return;
  // llama-server can hang on SIGTERM with a request in flight.
  current.child.kill('SIGKILL');
  await current.exited;
}

async function load(id) {
  if (current?.id === id) return true;
  await unload();
  const command = config.models[id].cmd.replaceAll('${PORT}', portOf(id));
  const [program, ...args] = [...command.matchAll(/"((?:\\.|[^"\\])*)"|\S+/g)].map(
    ([bare, quoted]) => quoted?.replace(/\\(.)/g, '$1') ?? bare,
  );
  const env = { ...process.env, ...Object.fromEntries((config.models[id].env ?? []).map((line) => line.split('='))) };
  const child = spawn(program, args, { detached: true, env, stdio: ['ignore', 'pipe', 'pipe'] });
  for (const output of [child.stdout, child.stderr]) {
    output.on('data', (bytes) => {
      logs.set(id, logs.get(id) + bytes);
      if (config.logToStdout === 'both') process.stdout.write(bytes);
    });
  }
  current = { id, child, state: 'starting', exited: once(child, 'close').then(() => (current = null)) };
  while (current) {
    const health = await fetch(`http://127.0.0.1:${portOf(id)}/health`).catch(() => null);
    if (health?.ok && current) return (current.state = 'ready');
    await sleep(20);
  }
  return false;
}

async function answer(incoming, outgoing) {
  const reply = (status, value) => void outgoing.writeHead(status).end(JSON.stringify(value));
  const fail = (status, message) => reply(status, { src: 'llama-swap', error: { message } });
  const { url, method, headers } = incoming;
  if (url === '/health') return reply(200, 'OK');
  if (config.apiKeys && !config.apiKeys.some((key) => headers.authorization === `Bearer ${key}`)) {
    return fail(401, 'unauthorized: invalid or missing API key');
  }
  if (url === '/v1/models') return reply(200, { data: listing });
  if (url === '/api/profiles')
    return reply(200, { active, profiles: entries('profiles').map(([id, { pins }]) => ({ id, pins })) });
  if (url === '/api/profiles/active') return reply(200, { active: (active = JSON.parse(await text(incoming)).name) });
  if (url === '/running') return reply(200, { running: current ? [{ model: current.id, state: current.state }] : [] });
  if (url === '/api/models/unload') return unload().then(() => reply(200, { msg: 'ok' }));
  if (url.startsWith('/logs/stream/')) return void outgoing.write(logs.get(idOf(url.split('/')[3])) ?? '');

  let body = await text(incoming);
  const [, direct, path = url] = /^\/upstream\/([^/]+)(.*)/.exec(decodeURIComponent(url)) ?? [];
  const asked = direct ?? (url === '/v1/chat/completions' && JSON.parse(body).model);
  const name = config.profiles?.[active]?.pins[asked] ?? asked;
  const id = idOf((!direct && config.selectors?.[name]?.targets[0]) || name);
  if (!id) return fail(404, direct ? 'model not found' : 'no router for requested model');
  if (!direct) {
    const { stripParams = '', setParams } = config.models[id].filters ?? {};
    const kept = Object.entries(JSON.parse(body)).filter(([name]) => !stripParams.split(/, */).includes(name));
    body = JSON.stringify({ ...Object.fromEntries(kept), ...setParams });
  }
  if (!(await (turn = turn.then(() => load(id)))))
    return fail(500, 'unspecific error: upstream command exited prematurely');
  const forwarded = { ...headers, 'content-length': Buffer.byteLength(body) };
  request({ host: '127.0.0.1', port: portOf(id), path, method, headers: forwarded, agent: false }, (response) => {
    response.on('error', () => outgoing.destroy()).pipe(outgoing.writeHead(response.statusCode, response.headers));
  })
    .on('error', () => (outgoing.headersSent ? outgoing.destroy() : outgoing.writeHead(502).end()))
    .end(body);
}

const [host, port] = flag('-listen').split(':');
createServer((incoming, outgoing) => void answer(incoming, outgoing)).listen(Number(port), host);
process.on('SIGTERM', () => void unload().then(() => process.exit()));
