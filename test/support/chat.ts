import type { ServerResponse } from 'node:http';
import { chat, type ChatOptions } from '#engine/serving/chat';
import { type Answer, scriptedServer } from './scripted-server.ts';

/** One request through the chat client to a server that gives `answer`. */
export async function chatWith(
  answer: Answer,
  { key, prompt = 'Hi', ...options }: Partial<ChatOptions> & { key?: string; prompt?: string } = {},
) {
  const { url } = await scriptedServer(() => answer);
  const request = { settings: {}, tools: [], messages: [{ role: 'user' as const, content: prompt }] };
  return chat({ url, key: key ?? null }, request, { signal: new AbortController().signal, ...options });
}

export const streamed = (body: string) => ({ status: 200, body });

/** Sends `body` and leaves the connection open. */
export const stallAfter = (body: string) => (response: ServerResponse) => response.writeHead(200).write(body);
