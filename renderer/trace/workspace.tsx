import { type ReactNode, useState } from 'react';
import { plural } from '#shared/format';
import type { JsonObject } from '#shared/json';
import { structuralDiff } from '#shared/structural-diff';
import { Badge } from '../common/badge.tsx';
import { LongText } from '../common/long-text.tsx';
import { Leaves } from './difference-view.tsx';

const FILES_AT_ONCE = 100;

/** An agent's files as a step left them, each against how it began. Those that differ come first. */
export function Workspace({ title, start, now }: { title: string; start: JsonObject[]; now: JsonObject[] }): ReactNode {
  const [shown, setShown] = useState(FILES_AT_ONCE);
  const byPath = (rows: JsonObject[]): Map<string, JsonObject> => new Map(rows.map((row) => [String(row.path), row]));
  const [before, after] = [byPath(start), byPath(now)];
  const files = [...new Set([...before.keys(), ...after.keys()])]
    .sort()
    .map((path) => ({ path, before: before.get(path), after: after.get(path) }))
    .sort((a, b) => Number(statusOf(b) !== null) - Number(statusOf(a) !== null));
  return (
    <section aria-label={title}>
      <h3 className="caption mb-1">{title}</h3>
      {files.length === 0 && <p className="text-muted">There are no files.</p>}
      {files.slice(0, shown).map((file) => (
        <File key={file.path} {...file} />
      ))}
      {files.length > shown && (
        <button type="button" className="link text-xs" onClick={() => setShown(shown * 4)}>
          {plural(files.length - shown, 'more file')}
        </button>
      )}
    </section>
  );
}

interface Versions {
  path: string;
  before: JsonObject | undefined;
  after: JsonObject | undefined;
}

function statusOf({ before, after }: Versions): string | null {
  if (!before || !after) return after ? 'added' : 'deleted';
  return before.content === after.content ? null : 'changed';
}

function File(file: Versions): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { path, before = {}, after } = file;
  const status = statusOf(file);
  const { content } = after ?? before;
  return (
    <details className="border-t py-1 text-xs" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="verbatim">
        <span className="font-mono">{path}</span> {status && <Badge tone="accent">{status}</Badge>}
      </summary>
      {isOpen && (
        <div className="space-y-2 py-1 pl-3">
          {status === 'changed' && (
            <Leaves
              leaves={structuralDiff(before, after).filter(({ isSame }) => !isSame)}
              sides={['at first', 'now']}
            />
          )}
          <LongText code text={typeof content === 'string' ? content : '(A link, or binary, or very large.)'} />
        </div>
      )}
    </details>
  );
}
