import clsx from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { Link } from 'wouter';
import { Kbd } from './kbd.tsx';

interface Look {
  variant?: 'primary' | 'plain' | 'quiet';
  icon?: LucideIcon;
}

function classesOf(variant: Look['variant'] = 'plain'): string {
  return clsx(
    'inline-flex h-8 shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap disabled:opacity-50',
    {
      'bg-accent px-3 text-on-accent hover:opacity-90': variant === 'primary',
      'border bg-page px-3 hover:bg-hover': variant === 'plain',
      'px-2 text-muted hover:bg-hover hover:text-ink': variant === 'quiet',
    },
  );
}

/** `hotkey` only shows the key. `useKeys` binds it. */
export function Button({
  variant,
  icon: Icon,
  hotkey,
  className,
  children,
  ...props
}: Look & ComponentProps<'button'> & { hotkey?: string }): ReactNode {
  return (
    <button type="button" className={clsx(classesOf(variant), className)} aria-keyshortcuts={hotkey} {...props}>
      {Icon && <Icon size={14} />}
      {children}
      {hotkey && (
        <span aria-hidden className="flex">
          <Kbd>{hotkey}</Kbd>
        </span>
      )}
    </button>
  );
}

export function LinkButton({
  variant,
  icon: Icon,
  href,
  children,
}: Look & { href: string; children: ReactNode }): ReactNode {
  return (
    <Link href={href} className={classesOf(variant)}>
      {Icon && <Icon size={14} />}
      {children}
    </Link>
  );
}
