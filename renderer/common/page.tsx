import clsx from 'clsx';
import type { ReactNode } from 'react';
import { ScrollArea } from './scroll-area.tsx';

export function PageHeader({
  title,
  beside,
  children,
}: {
  title: string;
  beside?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <header className="flex h-14 shrink-0 items-center gap-3 px-6">
      <title>{`${title} · Bakeoff`}</title>
      <h1 className="truncate text-lg font-semibold" title={title}>
        {title}
      </h1>
      {beside}
      <div className="ml-auto flex items-center gap-2">{children}</div>
    </header>
  );
}

/** The scrolling part of a screen. */
export function PageBody({ narrow, children }: { narrow?: boolean; children: ReactNode }): ReactNode {
  return (
    <ScrollArea className="relative min-h-0 flex-1">
      <div className={clsx('space-y-7 px-6 pt-4 pb-10', narrow ? 'max-w-4xl' : 'max-w-[1500px]')}>{children}</div>
    </ScrollArea>
  );
}

export function Section({
  title,
  hint,
  actions,
  children,
}: {
  title: string;
  hint?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section aria-label={title} className="min-w-0 space-y-2">
      <div className="flex items-end gap-3">
        <div className="min-w-0 flex-1">
          <h2 className="font-semibold">{title}</h2>
          {hint && <p className="text-muted">{hint}</p>}
        </div>
        {actions}
      </div>
      {children}
    </section>
  );
}

/** Filters, above the list that they narrow. */
export function Toolbar({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex shrink-0 flex-wrap items-center gap-2 border-b px-6 py-2">{children}</div>;
}

/** A screen's next step, always in view. `notices` stand above it. */
export function PageFooter({ notices, children }: { notices?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <footer className="shrink-0 space-y-2 border-t bg-panel px-6 py-3">
      {notices}
      <div className="flex min-h-8 items-center gap-3">{children}</div>
    </footer>
  );
}
