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
  isMinor,
  className,
}: {
  label: string;
  tabs: Tab[];
  current: string;
  replace?: boolean;
  /** Views within a tab. */
  isMinor?: boolean;
  className?: string;
}): ReactNode {
  return (
    <nav
      aria-label={label}
      className={clsx('flex', isMinor ? 'flex-wrap gap-1' : 'shrink-0 gap-5 border-b', className)}
    >
      {tabs.map(({ key, label: text, href }) => (
        <Link
          key={key}
          href={href}
          replace={replace}
          aria-current={key === current ? 'page' : undefined}
          className={clsx(
            'font-medium whitespace-nowrap',
            isMinor ? 'rounded-md px-2.5 py-1' : '-mb-px border-b-2 py-2',
            key !== current ? 'border-[transparent] text-muted hover:text-ink' : isMinor ? 'bg-hover' : 'border-accent',
          )}
        >
          {text}
        </Link>
      ))}
    </nav>
  );
}
