import { z } from 'zod';
import { HttpError, open } from '#engine/download';
import { InputError, OperationError } from '#engine/errors';
import { tryParseJson } from '#shared/json';
import type { ModelSource, RepositoryListing } from '#shared/model';
import { groupQuantisations, type HubFile } from './quantisations.ts';

export interface HubOptions {
  /** A branch, tag or commit. */
  revision?: string;
  /** Wins over HF_TOKEN. It goes to the hub's own origin and nowhere else. */
  token?: string;
  signal?: AbortSignal;
}

const REFERENCE = /^(?:(?:https:\/\/)?(?:huggingface|hf)\.co\/)?(\w[\w.-]*\/\w[\w.-]*)\/?(?::(.+))?$/;
const MAX_PAGES = 100;

const treeSchema = z.array(
  z.object({ type: z.string(), path: z.string(), size: z.number(), lfs: z.object({ oid: z.string() }).nullish() }),
);

/** Reads OWNER/NAME or OWNER/NAME:QUANTISATION, with or without the hub's address in front. */
export function parseReference(reference: string): { repository: string; quantisation: string | undefined } {
  const [, repository, quantisation] = REFERENCE.exec(reference.trim()) ?? [];
  if (!repository) throw new InputError(`"${reference}" is not a repository. Write OWNER/NAME or OWNER/NAME:Q4_K_M.`);
  return { repository, quantisation };
}

/** The revision is resolved to a commit first, so that a push in mid-download cannot mix two versions. */
export async function listRepository(reference: string, options: HubOptions = {}): Promise<RepositoryListing> {
  const { repository } = parseReference(reference);
  const api = `${endpoint()}/api/models/${repository}`;
  try {
    const commit = z.object({ sha: z.hash('sha1') });
    const { value } = await get(`${api}/revision/${encodeURIComponent(options.revision ?? 'main')}`, commit, options);
    const files = await listFiles(`${api}/tree/${value.sha}?recursive=true`, options);
    return { repository, revision: value.sha, quantisations: groupQuantisations(files) };
  } catch (error) {
    throw explainRefusal(error, repository, options);
  }
}

export function fileUrl({ repository, revision }: ModelSource, path: string): string {
  return `${endpoint()}/${repository}/resolve/${revision}/${path.split('/').map(encodeURIComponent).join('/')}`;
}

export function hubHeaders(options: HubOptions): Record<string, string> {
  const token = (options.token || process.env.HF_TOKEN)?.trim();
  return token ? { authorization: `Bearer ${token}` } : {};
}

/** Without a token, the hub answers 401 for a repository that does not exist, as for a private one. */
export function explainRefusal(error: unknown, repository: string, options: HubOptions): unknown {
  if (!(error instanceof HttpError)) return error;
  if (error.status === 404) {
    return new InputError(
      `The hub has no ${repository} at revision ${options.revision ?? 'main'}. Check the spelling.`,
    );
  }
  if (error.status !== 401 && error.status !== 403) return error;
  const fix = hubHeaders(options).authorization ? 'check that your token may read it' : 'set HF_TOKEN';
  return new InputError(
    `The hub refused ${repository}. Check the spelling; if it is gated or private, get access on its page and ${fix}.`,
  );
}

function endpoint(): string {
  const address = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  if (/^https?:\/\//i.test(address) && URL.canParse(address)) return address;
  throw new InputError('HF_ENDPOINT is not an address. It must start with https:// or http://.');
}

async function listFiles(tree: string, options: HubOptions): Promise<HubFile[]> {
  const files: HubFile[] = [];
  for (let url = tree, page = 0; page < MAX_PAGES; page++) {
    const { value, link } = await get(url, treeSchema, options);
    for (const { type, path, size, lfs } of value) {
      // A gated repository shows asterisks in place of its checksums.
      if (type === 'file') files.push({ path, bytes: size, sha256: z.hash('sha256').safeParse(lfs?.oid).data ?? null });
    }
    // Only the cursor is taken, because a mirror's link can name another host.
    const cursor = /[?&](cursor=[^&>]+)[^>]*>;\s*rel="next"/.exec(link)?.[1];
    if (!cursor) return files;
    url = `${tree}&${cursor}`;
  }
  throw new OperationError(`The repository's list of files is longer than ${MAX_PAGES} pages.`);
}

async function get<Value>(
  url: string,
  schema: z.ZodType<Value>,
  options: HubOptions,
): Promise<{ value: Value; link: string }> {
  const { body, headers } = await open({ url, headers: hubHeaders(options), signal: options.signal });
  const parsed = schema.safeParse(tryParseJson(await body.text()));
  if (!parsed.success)
    throw new OperationError(`${new URL(url).host} does not answer like the hub. Check HF_ENDPOINT.`);
  return { value: parsed.data, link: String(headers.link ?? '') };
}
