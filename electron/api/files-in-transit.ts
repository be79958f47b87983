import { createReadStream, createWriteStream, existsSync } from 'node:fs';
import { mkdir, stat } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { dirname, join, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError, messageOf } from '#engine/errors';
import { endTransfer, transferFolder } from '#engine/exchange/transfers';

export const TRANSFER_PATH = '/api/transfer';
const MAX_UPLOAD_GIB = 16;

/** PUT streams a dropped file into a transfer's folder, and GET streams an export out of one. */
export async function serveTransfer(
  request: IncomingMessage,
  response: ServerResponse,
  { searchParams }: URL,
): Promise<void> {
  const id = searchParams.get('id') ?? '';
  try {
    const folder = transferFolder(id);
    if (!existsSync(folder)) throw new InputError('That upload or download is over.');
    if (request.method === 'PUT') {
      await receive(request, folder, searchParams.get('path') ?? '');
      response.end();
    } else {
      const file = join(folder, 'file');
      const { size } = await stat(file);
      response.writeHead(200, { 'content-type': 'application/octet-stream', 'content-length': size });
      await pipeline(createReadStream(file), response).finally(() => endTransfer(id));
    }
  } catch (error) {
    if (response.headersSent) response.destroy();
    else response.writeHead(400, { 'content-type': 'text/plain', connection: 'close' }).end(messageOf(error));
  }
}

async function receive(request: IncomingMessage, folder: string, name: string): Promise<void> {
  const path = join(folder, name);
  if (!path.startsWith(folder + sep)) throw new InputError(`"${name}" is not a name inside the upload.`);
  if (!(Number(request.headers['content-length']) <= MAX_UPLOAD_GIB * 2 ** 30))
    throw new InputError(`${name} must state its size, and be within the limit of ${MAX_UPLOAD_GIB} GiB.`);
  await mkdir(dirname(path), { recursive: true });
  await pipeline(request, createWriteStream(path));
}
