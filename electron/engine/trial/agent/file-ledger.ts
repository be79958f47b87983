import type { JsonObject } from '#shared/json';
import type { AgentTask } from '#shared/suite/agent';
import type { Change } from '#shared/trace';
import { sha256 } from '../../hash.ts';
import type { Workspace } from '../sandbox/types.ts';
import { isToolCache } from './paths.ts';

/** Turns what happens to a workspace's bytes into changes to the task's `files` table, whichever tool did it. */
export class FileLedger {
  private rows: { path: string; digest: string; row: JsonObject }[];

  /** `prepared` is the workspace after the case's setup, whose doings are not the model's. */
  constructor(
    task: AgentTask,
    private readonly workspace: Workspace,
    private readonly prepared = new Map<string, { sha256: string }>(),
  ) {
    this.rows = Object.entries(task.files).map(([path, content]) => ({
      path,
      digest: prepared.get(path)?.sha256 ?? sha256(content),
      row: { path, content },
    }));
  }

  /** What has changed since the last call. A file that is binary or very large is known by its hash alone. */
  async changes(): Promise<Change[]> {
    const unseen = new Map(await this.workspace.snapshot());
    const changes: Change[] = [];
    const rows: typeof this.rows = [];
    const keep = (path: string, file: { text: string | null; sha256: string }, before: JsonObject | null): void => {
      const row = file.text === null ? { path, content: null, sha256: file.sha256 } : { path, content: file.text };
      changes.push({ table: 'files', index: rows.length, before, after: row });
      rows.push({ path, digest: file.sha256, row });
    };
    for (const known of this.rows) {
      const file = unseen.get(known.path);
      unseen.delete(known.path);
      if (file?.sha256 === known.digest || isToolCache(known.path)) rows.push(known);
      else if (file) keep(known.path, file, known.row);
      else changes.push({ table: 'files', index: rows.length, before: known.row, after: null });
    }
    for (const [path, file] of unseen) {
      if (!isToolCache(path) && this.prepared.get(path)?.sha256 !== file.sha256) keep(path, file, null);
    }
    this.rows = rows;
    return changes;
  }
}
