import clsx from 'clsx';
import type { ReactNode } from 'react';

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
      <h1 className="truncate text-lg font-semibold">{title}</h1>
      {beside}
      <div className="ml-auto flex items-center gap-2">{children}</div>
    </header>
  );
}

/** The scrolling part of a screen. */
export function PageBody({ narrow, children }: { narrow?: boolean; children: ReactNode }): ReactNode {
  return (
    <div className="relative min-h-0 flex-1 overflow-auto">
      <div className={clsx('space-y-7 px-6 pt-4 pb-10', narrow ? 'max-w-4xl' : 'max-w-[1500px]')}>{children}</div>
    </div>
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
