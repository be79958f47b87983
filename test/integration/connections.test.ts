import { expect, test } from 'vitest';
import { send } from '#engine/serving/http';
import { scriptedServer } from '#test/support/scripted-server';

test.each([
  ['llama.cpp', 'close'],
  ['uvicorn', 'keep-alive'],
])('after a reply from %s, the next connection is %s', async (name, connection) => {
  const server = await scriptedServer(() => (response) => response.writeHead(200, { server: name }).end());
  const body = { messages: [{ role: 'user', content: 'Hello' }] };
  const ask = async () =>
    (await send(`${server.url}/chat/completions`, null, body, AbortSignal.timeout(30_000))).body.text();
  await ask();
  await ask();
  expect(server.requests[1]?.headers.connection).toBe(connection);
});
