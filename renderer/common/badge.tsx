import clsx from 'clsx';
import type { ReactNode } from 'react';

const TONES = { plain: 'bg-hover text-muted', accent: 'bg-accent/10 text-accent', warning: 'bg-warn/10 text-warn' };

export function Badge({ tone = 'plain', children }: { tone?: keyof typeof TONES; children: ReactNode }): ReactNode {
  return (
    <span
      className={clsx('inline-block shrink-0 rounded px-1.5 py-0.5 text-xs font-medium whitespace-nowrap', TONES[tone])}
    >
      {children}
    </span>
  );
}
