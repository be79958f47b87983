import { isUtf8 } from 'node:buffer';
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join, posix } from 'node:path';
import { shellWord } from '#shared/shell';
import type { AgentCase } from '#shared/suite/agent';
import { InputError } from '../errors.ts';

export const FOLDER_LIMITS = { files: 20_000, mebibytes: 64 };

interface Contents {
  texts: Record<string, string>;
  /** Shell lines that make what text cannot carry: binary files, links, and the executable bit. */
  setup: string[];
}

/** An agent case with the folders that it names read into it. `locate` turns a written path into a real one. */
export function withFolders(written: AgentCase, locate: (path: string) => string): AgentCase {
  const read = (folder: string | undefined): Contents =>
    folder === undefined ? { texts: {}, setup: [] } : readFolder(locate(folder));
  const workspace = read(written.files_from);
  const setup = [...workspace.setup, ...(written.setup ? [written.setup] : [])];
  return {
    ...written,
    files: { ...workspace.texts, ...written.files },
    hidden: { ...read(written.hidden_from).texts, ...written.hidden },
    ...(written.solution_from !== undefined && {
      solution: { ...read(written.solution_from).texts, ...written.solution },
    }),
    ...(setup.length > 0 && { setup: setup.join('\n') }),
  };
}

/** Links are copied as links, so a folder can never bring in what lies outside it. */
function readFolder(root: string): Contents {
  if (!existsSync(root)) throw new InputError(`There is no folder ${root}. Check the path in the suite.`);
  const contents: Contents = { texts: {}, setup: [] };
  let [files, bytes] = [0, 0];
  const visit = (path: string): void => {
    const [real, word] = [join(root, path), shellWord(`./${path}`)];
    const stats = lstatSync(real);
    if (stats.isDirectory())
      return readdirSync(real)
        .sort()
        .forEach((name) => visit(posix.join(path, name)));
    if (++files > FOLDER_LIMITS.files || (bytes += stats.size) > FOLDER_LIMITS.mebibytes * 2 ** 20) {
      throw new InputError(
        `${root} is over the limit of ${FOLDER_LIMITS.files} files or ${FOLDER_LIMITS.mebibytes} MiB.`,
      );
    }
    const makeFolder = `[ -d ${shellWord(`./${posix.dirname(path)}`)} ] || mkdir -p ${shellWord(`./${posix.dirname(path)}`)}`;
    if (stats.isSymbolicLink()) contents.setup.push(makeFolder, `ln -s -- ${shellWord(readlinkSync(real))} ${word}`);
    if (!stats.isFile()) return;
    const content = readFileSync(real);
    if (isUtf8(content) && !content.includes(0)) contents.texts[path] = content.toString();
    else contents.setup.push(makeFolder, `base64 -d > ${word} <<< ${content.toString('base64')}`);
    if (stats.mode & 0o100) contents.setup.push(`chmod +x ${word}`);
  };
  visit('');
  return contents;
}
