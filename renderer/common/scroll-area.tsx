import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

/** A box that scrolls, by keyboard too when nothing inside it takes the focus. */
export function ScrollArea({ className, ...props }: ComponentProps<'div'>): ReactNode {
  // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- The focus is what lets the arrow keys scroll it.
  return <div tabIndex={0} className={clsx('overflow-auto outline-accent/30', className)} {...props} />;
}
