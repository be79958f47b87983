import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../errors.ts';
import { dataFolder } from '../paths.ts';

/** Files on their way to or from the window. Each engine has a folder named after its process. */
const transfersFolder = (): string => join(dataFolder(), 'transfers');

export function transferFolder(id: string): string {
  if (!/^[\da-f-]{36}$/.test(id)) throw new InputError('That is not the id of an upload or a download.');
  return join(transfersFolder(), String(process.pid), id);
}

/** Also clears away what engines that have ended left behind. */
export function newTransfer(): string {
  const id = randomUUID();
  mkdirSync(transferFolder(id), { recursive: true });
  for (const pid of readdirSync(transfersFolder())) {
    try {
      process.kill(Number(pid), 0);
    } catch {
      rmSync(join(transfersFolder(), pid), { recursive: true, force: true });
    }
  }
  return id;
}

export function endTransfer(id: string): void {
  rmSync(transferFolder(id), { recursive: true, force: true });
}
