import type { ReactNode } from 'react';
import { contestantColour } from '#shared/palette';

/** `among` is the bakeoff's contestants, in their own order. */
export function ContestantName({ name, among }: { name: string; among: readonly { name: string }[] }): ReactNode {
  return (
    <span className="inline-flex max-w-full items-center gap-2 align-top" title={name}>
      <span className="size-2 shrink-0 rounded-full" style={{ background: contestantColour(among, name) }} />
      <span className="truncate">{name}</span>
    </span>
  );
}
