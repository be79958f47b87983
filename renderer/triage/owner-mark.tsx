import clsx from 'clsx';
import type { ReactNode } from 'react';
import type { Owner } from '#shared/triage';

export const OWNER_KEYS = { model: 'm', harness: 'h', mixed: 'x' } as const;

const TONES = { model: 'bg-muted', harness: 'bg-accent', mixed: 'bg-warn' };

/** A tag is a filled letter, and a suggestion the same letter in outline. */
export function OwnerMark({ tagged, suggested }: { tagged?: Owner | null; suggested?: Owner | null }): ReactNode {
  const owner = tagged ?? suggested;
  return (
    <span
      title={tagged ? `Tagged ${tagged}` : suggested ? `Suggested: ${suggested}` : 'Not tagged'}
      className={clsx(
        'inline-flex size-4 shrink-0 items-center justify-center rounded text-[10px] leading-none font-bold uppercase',
        tagged ? [TONES[tagged], 'text-page'] : 'border border-dashed border-muted/60 text-muted',
      )}
    >
      {owner && OWNER_KEYS[owner]}
    </span>
  );
}
