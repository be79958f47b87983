import { z } from 'zod';
import type { Entry } from '#shared/bakeoff-file';
import type { Fault } from '#shared/causes';
import { formatCount } from '#shared/format';
import type { JsonObject } from '#shared/json';
import type { Task } from '#shared/suite';
import { type ChatRequest, requestBody } from '#shared/trace';
import { classifyError } from '../serving/classify-error.ts';
import { probe } from '../serving/http.ts';
import { promptBytes } from '../serving/prompt-size.ts';
import { type Server, type ServerHooks, ServerLost } from '../serving/server.ts';
import { missingMeans, promptOf } from '../trial/kinds.ts';
import type { Ask, Player } from '../trial/loop.ts';
import type { ModelClient } from './model-client.ts';

/** Enough to see whether a model starts to reason. */
const PROBE_TOKENS = 16;

export interface Subject {
  entry: Entry;
  server: Server;
  client: ModelClient;
  settings: JsonObject;
  hooks: ServerHooks;
  agent?: Player['agent'];
  /** A protocol's say in how each request of a trial is made. */
  steer?: (task: Task, ask: Ask) => Ask;
}

/**
 * Sends a suite's real request shape before any trial. Returns a fault only on proof that holds for the whole suite;
 * anything less is a notice, and the trials speak for themselves.
 */
export async function preflight(subject: Subject, tasks: readonly Task[]): Promise<Fault | null> {
  const lack = tasks[0] && (await missingMeans(tasks[0]));
  if (lack) return lack;
  if (!subject.agent) return tryShape(subject, tasks);
  // An outside agent's requests are its own, so ours prove nothing about them.
  const ours = tasks[0] && promptOf(tasks[0]);
  if (
    ours?.tools.length &&
    (await dropsTools(subject, { settings: subject.settings, messages: ours.opening, tools: ours.tools }))
  )
    subject.hooks.notice(
      'The chat template leaves tools out of the prompt, so an agent that offers tools cannot work.',
    );
  return null;
}

async function tryShape(subject: Subject, tasks: readonly Task[]): Promise<Fault | null> {
  const sized = tasks
    .map((task) => {
      const { opening: messages, tools } = promptOf(task, subject.entry.harness);
      const request = { settings: { ...subject.settings, seed: 0 }, messages, tools };
      return { request, bytes: promptBytes(request) };
    })
    .sort((a, b) => a.bytes - b.bytes);
  const requests = sized.map(({ request }) => request);
  const [shortest, longest] = [requests[0], requests.at(-1)];
  if (!shortest || !longest) return null;
  const shapeOf = ({ messages, tools }: ChatRequest): string =>
    `${messages.filter(({ role }) => role === 'system').length} ${tools.length > 0}`;
  const isOneShape = requests.every((request) => shapeOf(request) === shapeOf(shortest));

  const rendered = await render(subject, shortest);
  if (typeof rendered === 'string') await noticeTightContext(subject, longest);
  const withTools = requests.find(({ tools }) => tools.length > 0);
  if (withTools && (await dropsTools(subject, withTools))) {
    return {
      cause: 'tools-dropped',
      message:
        'The chat template leaves the tools out of the prompt. Give llama-server one that has them, with `--chat-template-file`.',
    };
  }

  // A rendered prompt is proof enough of the shape. Generating is needed only without one, or to see reasoning.
  if (typeof rendered === 'string' && !subject.entry.reasoning) return null;
  const first = rendered && typeof rendered === 'object' ? rendered : await generate(subject, shortest);
  if (first?.cause === 'key-refused' || first?.cause === 'server-unreachable') throw new ServerLost(first);
  if (first?.cause === 'tools-dropped' && isOneShape) return first;
  if (first?.cause !== 'template-rejected' || !isOneShape) return null;
  return (await generate(subject, longest))?.cause === 'template-rejected' ? first : null;
}

/** The prompt as the model would see it, the template's refusal, or null where the server cannot say. */
export async function render({ server, hooks }: Subject, request: ChatRequest): Promise<string | Fault | null> {
  const options = { body: requestBody(request), signal: hooks.signal };
  const answer = await probe(server.endpoint, '/apply-template', z.object({ prompt: z.string() }), options).catch(
    () => null,
  );
  if (answer?.value) return answer.value.prompt;
  const fault = answer && classifyError(answer.status, answer.text);
  return fault?.cause === 'template-rejected' ? fault : null;
}

async function dropsTools(subject: Subject, request: ChatRequest): Promise<boolean> {
  const prompt = await render(subject, request);
  if (typeof prompt !== 'string') return prompt === null && subject.server.facts.rendersTools === false;
  const unmentioned = request.tools
    .map((tool) => tool.function.name)
    .filter((name) => !request.messages.some(({ content }) => content.includes(name)));
  if (unmentioned.length > 0) return !unmentioned.some((name) => prompt.includes(name));
  return prompt === (await render(subject, { ...request, tools: [] }));
}

async function noticeTightContext(subject: Subject, longest: ChatRequest): Promise<void> {
  const { server, hooks } = subject;
  const { context } = server.facts;
  const content = await render(subject, longest);
  if (typeof content !== 'string' || context === null) return;
  const options = { body: { content, add_special: true }, signal: hooks.signal };
  const answer = await probe(server.endpoint, '/tokenize', z.object({ tokens: z.array(z.unknown()) }), options).catch(
    () => null,
  );
  const tokens = answer?.value?.tokens.length ?? 0;
  if (tokens < context) return;
  hooks.notice(
    `Its context of ${formatCount(context)} tokens is too small for a prompt of ${formatCount(tokens)}. Cases that do not fit are unmeasured.`,
  );
}

async function generate({ entry, client, hooks }: Subject, request: ChatRequest): Promise<Fault | null> {
  const { fault, reply } = await client.ask({
    ...request,
    settings: { ...request.settings, max_tokens: PROBE_TOKENS },
  });
  if (!fault && entry.reasoning && (reply.reasoning !== '') !== (entry.reasoning === 'on')) {
    hooks.notice(
      `\`reasoning: ${entry.reasoning}\` did not take effect: the model ${reply.reasoning ? 'still reasons' : 'does not reason'}.`,
    );
  }
  return fault;
}
