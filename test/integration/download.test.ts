import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { download } from '#engine/download';
import { loopbackServer, serveFiles, sha256Of } from '#test/support/file-server';
import { scratchFolder } from '#test/support/folders';

const content = Array.from({ length: 20_000 }, (_, index) => index).join();
const serveContent = serveFiles({ '/file': content });

function jobFor(server: { url: string }, partial?: string) {
  const folder = scratchFolder();
  const job = { url: `${server.url}/file`, path: join(folder, 'file'), sha256: sha256Of(content) };
  if (partial) writeFileSync(`${job.path}.${job.sha256.slice(0, 12)}.part`, partial);
  return { job, saved: () => readFileSync(job.path, 'utf8'), listing: () => readdirSync(folder) };
}

it('saves a file with progress, and does not fetch it twice', async () => {
  const server = await loopbackServer(serveContent);
  const { job, saved, listing } = jobFor(server);
  const progress: unknown[] = [];
  await download({ ...job, onProgress: (...bytes) => progress.push(bytes) });
  await download(job);
  expect(saved()).toBe(content);
  expect(listing()).toEqual(['file']);
  expect(progress.at(-1)).toEqual([content.length, content.length]);
  expect(server.requests).toHaveLength(1);
});

it('carries on from where a connection broke', async () => {
  const server = await loopbackServer((request, response) => {
    if (request.headers.range) return serveContent(request, response);
    response.writeHead(200, { 'content-length': content.length }).write(content.slice(0, 5000));
    setTimeout(() => response.destroy(), 500);
  });
  const { job, saved } = jobFor(server);
  await download(job);
  expect(saved()).toBe(content);
  expect(server.requests.map((request) => request.headers.range)).toEqual([undefined, 'bytes=5000-']);
});

it('keeps the part, and not the file, when cancelled', async () => {
  const server = await loopbackServer((_request, response) => void response.write(content.slice(0, 5000)));
  const { job, listing } = jobFor(server);
  const cancel = new AbortController();
  const running = download({ ...job, signal: cancel.signal, onProgress: () => cancel.abort() });
  await expect(running).rejects.toMatchObject({ name: 'AbortError' });
  expect(listing()).toEqual([expect.stringMatching(/\.part$/)]);
});

it('starts over when the server ignores Range', async () => {
  const { job, saved } = jobFor(await loopbackServer((_request, response) => void response.end(content)), '0,1,2');
  await download(job);
  expect(saved()).toBe(content);
});

it('finishes a part that was already whole', async () => {
  const { job, saved } = jobFor(await loopbackServer(serveContent), content);
  await download(job);
  expect(saved()).toBe(content);
});

it('deletes what fails its checksum', async () => {
  const { job, listing } = jobFor(await loopbackServer(serveContent), 'damaged');
  await expect(download(job)).rejects.toThrow('failed its checksum');
  expect(listing()).toEqual([]);
});

it('leaves a different file of the same name alone', async () => {
  const { job, saved } = jobFor(await loopbackServer(serveContent));
  writeFileSync(job.path, 'mine');
  await expect(download(job)).rejects.toThrow('already exists');
  expect(saved()).toBe('mine');
});

it('refuses a file that the disk cannot hold', async () => {
  const server = await loopbackServer((_request, response) => {
    response.writeHead(200, { 'content-length': 2 ** 52 }).write('x');
  });
  await expect(download(jobFor(server).job)).rejects.toThrow('Free some disk space');
});

it('keeps headers from another origin, and still resumes there', async () => {
  const store = await loopbackServer(serveContent);
  const front = await loopbackServer((request, response) => {
    response.writeHead(302, { location: request.url === '/file' ? '/moved' : `${store.url}/file` }).end();
  });
  await download({ ...jobFor(front, '0,1,2').job, headers: { 'x-token': 'secret' } });
  expect(front.requests.map((request) => request.headers['x-token'])).toEqual(['secret', 'secret']);
  expect(store.requests[0]?.headers).toMatchObject({ range: 'bytes=5-' });
  expect(store.requests[0]?.headers).not.toHaveProperty('x-token');
});

it('gives the status of a refusal, without the query', async () => {
  const server = await loopbackServer(serveContent);
  await expect(download({ ...jobFor(server).job, url: `${server.url}/gone?signature=abc` })).rejects.toMatchObject({
    status: 404,
    message: `${server.url}/gone answered with HTTP status 404.`,
  });
});

it('stops a redirect loop', async () => {
  const server = await loopbackServer((_request, response) => void response.writeHead(302, { location: '/a' }).end());
  await expect(download(jobFor(server).job)).rejects.toThrow('redirected more than');
});
