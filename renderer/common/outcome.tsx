import clsx from 'clsx';
import { Check, CircleDashed, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Outcome } from '#shared/causes';

const LOOKS = {
  pass: { Icon: Check, colour: 'text-pass' },
  fail: { Icon: X, colour: 'text-fail' },
  unmeasured: { Icon: CircleDashed, colour: 'text-muted' },
};

/** Each outcome has its own shape, so colour is never the only sign. `children` replace the outcome's name. */
export function OutcomeMark({ outcome, children }: { outcome: Outcome; children?: ReactNode }): ReactNode {
  const { Icon, colour } = LOOKS[outcome];
  return (
    <span className={clsx('inline-flex max-w-full items-center gap-1.5 align-top', colour)}>
      <Icon
        size={14}
        strokeWidth={2.5}
        className="shrink-0"
        aria-label={children === undefined ? undefined : outcome}
      />
      <span className="truncate">{children ?? outcome}</span>
    </span>
  );
}
