import { create } from 'zustand';

export interface DroppedFile {
  /** From the top of what was dropped. */
  path: string;
  file: File;
}

/** The import dialog is open while `files` is set. None means that a path is to be typed. */
export const useImport = create<{ files: DroppedFile[] | null }>(() => ({ files: null }));

export function transferUrl(id: string, path = ''): string {
  return `/api/transfer?${new URLSearchParams({ id, path }).toString()}`;
}

/** Call during the drop event, after which the browser empties it. */
export async function filesOf({ items }: DataTransfer): Promise<DroppedFile[]> {
  const found = Array.from(items, (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry ? filesUnder(entry) : Promise.resolve(file ? [{ path: file.name, file }] : []);
  });
  return (await Promise.all(found)).flat();
}

async function filesUnder(entry: FileSystemEntry): Promise<DroppedFile[]> {
  if (entry.name.startsWith('.')) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: DroppedFile[] = [];
  // A folder is read a hundred entries at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    files.push(...(await Promise.all(batch.map(filesUnder))).flat());
  }
}

/** The browser streams each file from disk. Only XMLHttpRequest says how far it has got. */
export async function upload(
  id: string,
  files: DroppedFile[],
  signal: AbortSignal,
  onSent: (bytes: number) => void,
): Promise<void> {
  let sent = 0;
  for (const { path, file } of files) {
    const before = sent;
    await new Promise<void>((resolve, reject) => {
      const request = new XMLHttpRequest();
      const stop = (): void => request.abort();
      signal.addEventListener('abort', stop);
      request.upload.addEventListener('progress', ({ loaded }) => onSent(before + loaded));
      request.addEventListener('loadend', () => {
        signal.removeEventListener('abort', stop);
        if (request.status === 200) resolve();
        else reject(new Error(request.responseText || `${path} could not be sent.`));
      });
      request.open('PUT', transferUrl(id, path));
      request.send(file);
    });
    sent += file.size;
  }
}
