import type { JsonObject } from '#shared/json';
import type { AgentTask } from '#shared/suite/agent';
import type { Change } from '#shared/trace';
import { sha256 } from '../../hash.ts';
import type { Workspace } from '../sandbox/types.ts';
import { isToolCache, isWithin } from './paths.ts';

type File = { text: string | null; sha256: string };

/** Turns what happens to a workspace's bytes into changes to the task's `files` table, whichever tool did it. */
export class FileLedger {
  /** The paths of the table's rows, in order. What a setup made joins them only when it matters, as it may be vast. */
  private readonly table: string[];
  private readonly touched = new Set<string>();
  private readonly judged: string[];
  private known: Map<string, File>;

  /** `prepared` is the workspace after the case's setup, whose doings are not the model's. */
  constructor(
    private readonly task: AgentTask,
    private readonly workspace: Workspace,
    prepared?: Map<string, File>,
  ) {
    this.table = Object.keys(task.files);
    this.judged = Object.keys(task.expect.files);
    this.known = new Map(
      prepared ?? Object.entries(task.files).map(([path, text]) => [path, { text, sha256: sha256(text) }]),
    );
  }

  /** What has changed since the last call. */
  async changes(): Promise<Change[]> {
    const [before, after] = [this.known, new Map<string, File>(await this.workspace.snapshot())];
    this.known = after;
    return [...new Set([...before.keys(), ...after.keys()])]
      .filter((path) => before.get(path)?.sha256 !== after.get(path)?.sha256)
      .filter((path) => !isToolCache(path) || this.isJudged(path))
      .map((path) => this.record(path, before.get(path), after.get(path)));
  }

  /** Files that the key judges and that only the setup has written, each as a change that changes nothing. */
  leftAsPrepared(): Change[] {
    return [...this.known]
      .filter(([path, file]) => this.isJudged(path) && !this.touched.has(path) && !this.isAsWritten(path, file))
      .map(([path, file]) => this.record(path, file, file));
  }

  private isJudged(path: string): boolean {
    return this.judged.some((named) => isWithin(named, path));
  }

  private isAsWritten(path: string, file: File): boolean {
    const written = this.task.files[path];
    return written !== undefined && sha256(written) === file.sha256;
  }

  private record(path: string, before: File | undefined, after: File | undefined): Change {
    const place = this.table.indexOf(path);
    // A row that the table lacks is replaced past its end, which adds it.
    const index = place === -1 ? this.table.length : place;
    this.table.splice(index, before ? 1 : 0, ...(after ? [path] : []));
    this.touched.add(path);
    return { table: 'files', index, before: this.rowOf(path, before), after: this.rowOf(path, after) };
  }

  /** A file that is binary or very large is known by its hash alone. */
  private rowOf(path: string, file: File | undefined): JsonObject | null {
    if (!file) return null;
    const content = file.text ?? (this.isAsWritten(path, file) ? this.task.files[path] : null);
    return content === null ? { path, content, sha256: file.sha256 } : { path, content };
  }
}
