import clsx from 'clsx';
import type { ReactNode } from 'react';

export function Meter({
  label,
  value,
  max,
  className,
}: {
  label: string;
  value: number;
  max: number;
  className?: string;
}): ReactNode {
  return (
    <div className={clsx('h-1.5 overflow-hidden rounded-full bg-line', className)}>
      <progress className="sr-only" aria-label={label} value={value} max={max} />
      <div
        className="h-full rounded-full bg-accent transition-[width] duration-300"
        style={{ width: `${max > 0 ? (100 * value) / max : 0}%` }}
      />
    </div>
  );
}
