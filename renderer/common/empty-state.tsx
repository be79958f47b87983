import type { ReactNode } from 'react';

/** `children` say what to do next. */
export function EmptyState({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="m-auto flex max-w-md flex-col items-center gap-2 p-10 text-center">
      <h2 className="text-base font-semibold">{title}</h2>
      <div className="space-y-3 text-muted">{children}</div>
    </div>
  );
}
