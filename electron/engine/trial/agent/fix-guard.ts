import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, join, posix, relative, sep } from 'node:path';
import { execaSync } from 'execa';
import { attempt } from '#shared/attempt';
import type { AgentCase } from '#shared/suite/agent';
import { holds } from '../sandbox/mounts.ts';

export type PastFix = Pick<AgentCase, 'commit' | 'files' | 'hidden' | 'solution'>;

const BUILT = /^(?:dist|build|out|target)$/;
const CODE = /\.(?:py|[cm]?[jt]sx?|rb|go|rs|java|kt|php|pl|lua|sh|c|h|cc|cpp|cs|swift)$/;
/** Later commits change some lines of a file, so a copy need not have them all. */
const SHARE_OF_LINES = 0.8;
const SHARE_OF_NEW_LINES = 0.5;

interface ChangedFile {
  path: string;
  lines: string[];
  newLines: string[];
}

/** Finds where this machine holds the answers to cases that were made from a repository's history. */
export class FixGuard {
  private readonly commits: string[];
  private readonly changed: ChangedFile[];
  private readonly checkouts = new Map<string, boolean>();

  constructor(cases: readonly PastFix[]) {
    const past = cases.filter(({ commit }) => commit !== undefined);
    this.commits = past.flatMap(({ commit }) => commit ?? []);
    this.changed = past.flatMap(({ files, hidden, solution }) =>
      Object.entries({ ...hidden, ...solution })
        .filter(([path, content]) => content !== files[path])
        .map(([path, content]) => {
          const [lines, before] = [linesOf(content ?? ''), new Set(linesOf(files[path] ?? ''))];
          return { path, lines, newLines: lines.filter((line) => !before.has(line)) };
        }),
    );
  }

  /** The part of a clone that `path` would show: its history, a file that a fix changed, or what was built from those. */
  partOfClone(path: string): string | undefined {
    const clone = this.cloneAround(path);
    if (!clone) return undefined;
    const places = ['.git', ...this.changed.map((file) => file.path)].map((each) => join(clone, each));
    return (
      places.find((place) => holds(path, place) || holds(place, path)) ?? (isBuilt(clone, path) ? path : undefined)
    );
  }

  /** Why `mount` may not be shown to an agent, if that is so. */
  problemWith(mount: string): string | null {
    const shown = this.shownBy(mount);
    if (!shown) return null;
    return (
      `Cannot mount ${mount}: the agent could read the fix in ${shown}. ` +
      'Install the project as editable, and run only an agent that is apart from it or older than the fix.'
    );
  }

  /** Also a clone, or an installed copy of the fixed code, anywhere below `mount`. */
  private shownBy(mount: string): string | undefined {
    if (this.commits.length === 0 || !existsSync(mount)) return undefined;
    const root = realpathSync(mount);
    const names = new Set(this.changed.map(({ path }) => posix.basename(path)).filter((name) => CODE.test(name)));
    const isAnswer = (path: string): boolean =>
      basename(path) === '.git' ? this.isClone(dirname(path)) : names.has(basename(path)) && this.isCopy(path);
    return this.partOfClone(root) ?? [root, ...pathsBelow(root)].find(isAnswer);
  }

  private cloneAround(path: string): string | undefined {
    if (this.commits.length === 0) return undefined;
    if (this.isClone(path)) return path;
    return path === dirname(path) ? undefined : this.cloneAround(dirname(path));
  }

  /** By commit rather than by path, so that a moved repository, a second clone and a worktree all count. */
  private isClone(folder: string): boolean {
    const hasCommit = (): boolean => {
      const input = this.commits.join('\n');
      const { stdout } = execaSync('git', ['-C', folder, 'cat-file', '--batch-check'], { input, reject: false });
      return / commit \d/.test(stdout);
    };
    const known = this.checkouts.get(folder) ?? (existsSync(join(folder, '.git')) && hasCommit());
    this.checkouts.set(folder, known);
    return known;
  }

  private isCopy(path: string): boolean {
    const held = new Set(linesOf(attempt(() => readFileSync(path, 'utf8')) ?? ''));
    const has = (lines: string[], share: number): boolean =>
      lines.filter((line) => held.has(line)).length >= share * lines.length;
    return this.changed.some(
      ({ path: original, lines, newLines }) =>
        posix.basename(original) === basename(path) &&
        lines.length > 1 &&
        has(lines, SHARE_OF_LINES) &&
        has(newLines, SHARE_OF_NEW_LINES),
    );
  }
}

/** Installed packages have build folders of their own, which hold nothing of the repository's. */
function isBuilt(clone: string, path: string): boolean {
  let folder = clone;
  for (const name of relative(clone, path).split(sep)) {
    folder = join(folder, name);
    if (name === 'node_modules' || existsSync(join(folder, 'pyvenv.cfg'))) return false;
    if (BUILT.test(name)) return true;
  }
  return false;
}

/** What Bakeoff cannot read, the sandbox cannot either. Links are not followed: there they lead only to what is mounted. */
function pathsBelow(folder: string): string[] {
  return (attempt(() => readdirSync(folder, { withFileTypes: true })) ?? []).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && entry.name !== '.git') return pathsBelow(path);
    return entry.isSymbolicLink() ? [] : path;
  });
}

function linesOf(text: string): string[] {
  return [...new Set(text.split('\n').map((line) => line.trim()))].filter((line) => /\w/.test(line));
}
