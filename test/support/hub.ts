import { vi } from 'vitest';
import { loopbackServer, serveFiles, sha256Of } from './file-server.ts';

export const HUB_REPOSITORY = 'maker/Tiny-GGUF';
export const HUB_COMMIT = 'c0ffee'.padEnd(40, '0');
const PAGE = 3;

/**
 * A stand-in for Hugging Face with one repository, named by HF_ENDPOINT. Like the real one it pages its listing and
 * redirects to a store at another origin. With a `token` the repository is gated. `stored` can be changed afterwards.
 */
export async function standInHub(files: Record<string, Uint8Array>, token?: string) {
  const stored = Object.fromEntries(Object.entries(files).map(([path, content]) => [encodeURI(`/${path}`), content]));
  const store = await loopbackServer(serveFiles(stored));
  const api = `/api/models/${HUB_REPOSITORY}`;
  const downloads = `/${HUB_REPOSITORY}/resolve/${HUB_COMMIT}`;
  const hub: typeof store = await loopbackServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url!, hub.url);
    const allowed = !token || request.headers.authorization === `Bearer ${token}`;
    if (pathname === `${api}/revision/main`) response.end(JSON.stringify({ sha: HUB_COMMIT }));
    else if (pathname === `${api}/tree/${HUB_COMMIT}`) {
      const start = Number(searchParams.get('cursor'));
      const all = Object.entries(files).map(([path, content]) => {
        return { type: 'file', path, size: content.length, lfs: { oid: allowed ? sha256Of(content) : '*'.repeat(64) } };
      });
      const next = `<${hub.url}${pathname}?recursive=true&cursor=${start + PAGE}>; rel="next"`;
      response.writeHead(200, start + PAGE < all.length ? { link: next } : {});
      response.end(JSON.stringify(all.slice(start, start + PAGE)));
    } else if (allowed && pathname.startsWith(downloads)) {
      response.writeHead(302, { location: store.url + pathname.slice(downloads.length) }).end();
    } else response.writeHead(pathname.startsWith(api) ? 404 : 401).end();
  });
  vi.stubEnv('HF_ENDPOINT', `${hub.url}/`);
  vi.stubEnv('HF_TOKEN', '');
  return { hub, store, stored };
}
