import clsx from 'clsx';
import type { ReactNode } from 'react';
import { plural } from '#shared/format';
import { LongText } from './long-text.tsx';
import { ScrollArea } from './scroll-area.tsx';

const MOST_LINES = 400;
const TINTS: Record<string, string> = { '+': 'bg-pass/10', '-': 'bg-fail/10' };

/** The lines of a unified diff. A line that wraps stays clear of the column of signs. */
export function PatchLines({ lines }: { lines: readonly string[] }): ReactNode {
  return (
    <>
      {lines.slice(0, MOST_LINES).map((line, index) => (
        <div
          key={index}
          className={clsx('pr-1 pl-[2ch] indent-[-1.5ch] font-mono text-xs', TINTS[line.charAt(0)] ?? 'text-muted')}
        >
          <LongText code first={400} text={line} />
        </div>
      ))}
      {lines.length > MOST_LINES && (
        <p className="px-1 text-muted">And {plural(lines.length - MOST_LINES, 'more line')}.</p>
      )}
    </>
  );
}

/** A change to a file, shown before it is made. */
export function Patch({ label, lines }: { label: string; lines: readonly string[] }): ReactNode {
  return (
    <section aria-label={label}>
      <ScrollArea className="card max-h-56 py-1">
        <PatchLines lines={lines} />
      </ScrollArea>
    </section>
  );
}
