import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { type Suite, tasksOf } from '#shared/suite';
import { type Server, ServerLost } from '../serving/server.ts';
import { toolCallWorld } from '../trial/tool-call-world.ts';
import { type Attempt, dice, simulatedReplies } from './behaviour.ts';
import { plantedReplies } from './planted.ts';
import { type Profile, simulatedProfiles } from './profiles.ts';

const requestSchema = z.object({
  seed: z.number(),
  messages: z.array(z.object({ role: z.string(), content: z.string(), tool_calls: z.array(z.unknown()).optional() })),
});

type Cases = Map<string, Pick<Attempt, 'task' | 'domain' | 'planted'>>;

/** A real HTTP server with a made-up model behind it, so that a demo goes through the whole engine. */
export async function startSimulatedServer(name: string, suites: readonly Suite[]): Promise<Server> {
  const profile = simulatedProfiles().get(name);
  if (!profile) throw new ServerLost({ cause: 'load-failed', message: `There is no simulated contestant "${name}".` });
  const cases: Cases = new Map();
  for (const suite of suites) {
    const replies = plantedReplies(name, suite);
    for (const task of tasksOf(suite).filter((each) => each.kind === 'tool-call')) {
      const planted = replies ? (replies.get(task.id) ?? task.expect) : undefined;
      cases.set(questionOf(toolCallWorld(task).opening), { task, domain: suite.domain, planted });
    }
  }
  const http = createServer((request, response) => {
    answer(name, profile, cases, request, response).catch(() => response.destroy());
  });
  await once(http.listen(0, '127.0.0.1'), 'listening');
  return {
    endpoint: { url: `http://127.0.0.1:${(http.address() as AddressInfo).port}/v1`, key: null },
    facts: {
      kind: 'simulated',
      sha256: null,
      address: null,
      model: `simulated-${name}`,
      reported: null,
      build: null,
      args: [],
      template: null,
      context: null,
      gpuLayers: null,
      sampling: {},
      slots: null,
      maySharePool: false,
      rendersTools: true,
    },
    loadMs: null,
    recover: (fault) => Promise.resolve(fault),
    async stop() {
      http.closeAllConnections();
      await once(http.close(), 'close');
    },
  };
}

/** A system prompt's length stands in for its text, which is long and the same across a suite. */
function questionOf(opening: readonly { role: string; content: string }[]): string {
  return opening.map(({ role, content }) => (role === 'system' ? content.length : content)).join('\0');
}

async function answer(
  name: string,
  profile: Profile,
  cases: Cases,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  if (request.url !== '/v1/chat/completions') return void response.writeHead(404).end();
  const { seed, messages } = requestSchema.parse(await json(request));
  const known = cases.get(questionOf(messages.filter(({ role, tool_calls: calls }) => role !== 'tool' && !calls)));
  if (!known || dice('outage', name, known.task.id, seed) < profile.outages) {
    return void response.writeHead(500).end(JSON.stringify({ error: { message: 'Simulated outage.' } }));
  }
  const turn = messages.filter(({ tool_calls: calls }) => calls).length;
  const { text = '', calls = [], isCutOff } = simulatedReplies({ name, profile, seed, ...known })[turn] ?? {};
  const write = (frame: object): boolean =>
    response.write(`data: ${JSON.stringify({ model: `simulated-${name}`, ...frame })}\n\n`);
  const pace = 0.6 + 0.8 * dice('pace', name, known.task.id, seed);

  await sleep(profile.firstTokenMs * pace);
  const opened = calls.map(({ id, name: tool }, index) => ({ index, id, function: { name: tool } }));
  write({ choices: [{ delta: { role: 'assistant', content: text.slice(0, 1), tool_calls: opened } }] });
  await sleep(profile.decodeMs * pace);
  const filled = calls.map((call, index) => ({ index, function: { arguments: call.arguments } }));
  write({
    choices: [{ delta: { content: text.slice(1), tool_calls: filled }, finish_reason: isCutOff ? 'length' : 'stop' }],
    usage: {
      prompt_tokens: Math.ceil(Number(request.headers['content-length']) / 4),
      completion_tokens: Math.ceil((text.length + JSON.stringify(calls).length) / 4),
    },
  });
  response.end('data: [DONE]\n\n');
}
