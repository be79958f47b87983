import type { ReactNode } from 'react';

export function Kbd({ children }: { children: ReactNode }): ReactNode {
  return (
    <kbd className="inline-block min-w-4 rounded border border-current/25 px-1 text-center font-sans text-[10.5px] leading-[14px] font-medium text-muted in-[.bg-accent]:text-on-accent">
      {children}
    </kbd>
  );
}
