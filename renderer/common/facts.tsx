import clsx from 'clsx';
import { Fragment, type ReactNode } from 'react';

/** Labelled values. One with nothing to say is left out. */
export function Facts({
  facts,
  className,
}: {
  facts: [label: string, value: string | 0 | null | undefined][];
  className?: string;
}): ReactNode {
  return (
    <dl className={clsx('grid grid-cols-[8rem_1fr] gap-x-3 gap-y-1', className)}>
      {facts
        .filter(([, value]) => value)
        .map(([label, value]) => (
          <Fragment key={label}>
            <dt className="verbatim text-muted">{label}</dt>
            <dd className="verbatim min-w-0">{value}</dd>
          </Fragment>
        ))}
    </dl>
  );
}
