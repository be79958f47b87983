import clsx from 'clsx';
import type { ReactNode } from 'react';
import { Link } from 'wouter';

export interface Tab {
  key: string;
  label: ReactNode;
  href: string;
}

/** Tabs are links, so that each has an address. `replace` keeps them out of the history. */
export function Tabs({
  label,
  tabs,
  current,
  replace,
  className,
}: {
  label: string;
  tabs: Tab[];
  current: string;
  replace?: boolean;
  className?: string;
}): ReactNode {
  return (
    <nav aria-label={label} className={clsx('flex shrink-0 gap-5 border-b', className)}>
      {tabs.map(({ key, label: text, href }) => (
        <Link
          key={key}
          href={href}
          replace={replace}
          aria-current={key === current ? 'page' : undefined}
          className={clsx(
            '-mb-px border-b-2 py-2 font-medium whitespace-nowrap',
            key === current ? 'border-accent' : 'border-[transparent] text-muted hover:text-ink',
          )}
        >
          {text}
        </Link>
      ))}
    </nav>
  );
}
