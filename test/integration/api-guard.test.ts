import { statSync } from 'node:fs';
import { join } from 'node:path';
import { request } from 'undici';
import { expect, onTestFinished, test } from 'vitest';
import { serveEngine } from '#api/server';
import { scratchFolder } from '#test/support/folders';
import { setEnv } from '#test/support/nvidia-smi';

const LIST = '/api/bakeoffs.list';

async function engine() {
  const home = scratchFolder();
  setEnv('BAKEOFF_HOME', home);
  const { url, port, close } = await serveEngine(0);
  onTestFinished(close);
  const { origin, searchParams } = new URL(url);
  const get = async (path: string, headers = {}) => {
    const response = await request(origin + path, { headers });
    await response.body.dump();
    return response;
  };
  const status = async (path: string, headers = {}) => (await get(path, headers)).statusCode;
  return { home, port, origin, token: searchParams.get('token')!, get, status };
}

test("only this launch's token gets in, by address, header or cookie", async () => {
  const [{ token, get, status }, other] = [await engine(), await engine()];
  for (const wrong of ['', 'é'.repeat(token.length), token.slice(1), other.token]) {
    expect(await status(`${LIST}?token=${encodeURIComponent(wrong)}`)).toBe(401);
  }
  expect([await status('/'), await status(LIST)]).toEqual([401, 401]);
  expect(await status(LIST, { authorization: `Bearer ${token}` })).toBe(200);
  const { headers } = await get(`${LIST}?token=${token}`);
  expect(headers['set-cookie']).toMatch(/HttpOnly; SameSite=Strict/);
  expect(headers['content-security-policy']).toContain("default-src 'none'");
  expect(await status(LIST, { cookie: `theme=dark; ${String(headers['set-cookie']).split(';')[0]}` })).toBe(200);
});

test('a foreign Host or Origin is refused even with the token', async () => {
  const { token, port, origin, status } = await engine();
  const foreign = [
    { host: `example.test:${port}` },
    { host: 'localhost.example.test' },
    { origin: 'http://example.test' },
    { origin: `http://127.0.0.1:${port + 1}` },
    { origin: 'null' },
    { 'sec-fetch-site': 'same-site' },
  ];
  const tunnelled = { host: 'localhost:9000', origin: 'http://localhost:9000' };
  for (const headers of foreign)
    expect(await status(`${LIST}?token=${token}`, headers), JSON.stringify(headers)).toBe(403);
  for (const headers of [{ origin }, tunnelled]) expect(await status(`${LIST}?token=${token}`, headers)).toBe(200);
});

test('the file that holds the token is private', async () => {
  expect(statSync(join((await engine()).home, 'engine-url')).mode & 0o077).toBe(0);
});
