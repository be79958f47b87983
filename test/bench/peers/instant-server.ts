import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { z } from 'zod';
import { freePort } from '#engine/serving/free-port';
import type { BenchSuite } from './work.ts';

const CHARACTERS_PER_TOKEN = 4;
const requestSchema = z.object({
  stream: z.boolean().nullish(),
  messages: z.tuple([z.object({ content: z.string() }), z.object({ content: z.string() })]),
  tools: z.array(z.unknown()),
});

/** Answers each prompt at once with its call: a frame to a token if streamed. Refuses all but the suite's whole request. */
export async function startInstantServer(suite: BenchSuite, replies: Map<string, BenchSuite['cases'][number]['call']>) {
  let answered = 0;
  const server = createServer((request, response) => {
    void json(request)
      .catch(() => null)
      .then((body) => {
        const asked = request.url === '/v1/chat/completions' ? requestSchema.safeParse(body).data : undefined;
        const isWhole = asked?.messages[0].content === suite.system && asked.tools.length === suite.tools.length;
        const reply = isWhole ? replies.get(asked.messages[1].content) : undefined;
        if (!asked || !reply) return response.writeHead(404).end();
        answered++;
        response.writeHead(200, { 'content-type': asked.stream ? 'text/event-stream' : 'application/json' });
        return response.end(completion(`call_${answered}`, reply.name, JSON.stringify(reply.arguments), asked.stream));
      });
  });
  const port = await freePort();
  await once(server.listen(port, '127.0.0.1').unref(), 'listening');
  return { url: `http://127.0.0.1:${port}/v1`, answered: () => answered };
}

function completion(id: string, name: string, text: string, isStreamed?: boolean | null) {
  const head = { id: `chat_${id}`, created: Math.round(Date.now() / 1000), model: 'model' };
  const usage = { prompt_tokens: 3800, completion_tokens: 20, total_tokens: 3820 };
  const opening = (sent: string) => ({
    role: 'assistant',
    content: null,
    tool_calls: [{ index: 0, id, type: 'function', function: { name, arguments: sent } }],
  });
  if (!isStreamed) {
    const choices = [{ index: 0, message: opening(text), finish_reason: 'tool_calls' }];
    return JSON.stringify({ ...head, object: 'chat.completion', choices, usage });
  }
  const tokens = text.match(new RegExp(`.{1,${CHARACTERS_PER_TOKEN}}`, 'g')) ?? [];
  const deltas = [
    opening(''),
    ...tokens.map((token) => ({ tool_calls: [{ index: 0, function: { arguments: token } }] })),
  ];
  const frames = [
    ...deltas.map((delta) => ({ choices: [{ index: 0, delta, finish_reason: null }] })),
    { choices: [{ index: 0, delta: {}, finish_reason: 'tool_calls' }] },
    { choices: [], usage },
  ].map((frame) => JSON.stringify({ ...head, object: 'chat.completion.chunk', ...frame }));
  return [...frames, '[DONE]'].map((data) => `data: ${data}\n\n`).join('');
}
