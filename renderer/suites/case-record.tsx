import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { plural } from '#shared/format';
import { trialsHref } from '../common/addresses.ts';
import type { CaseRow } from './orders.ts';

/** How a case went in one bakeoff. Each figure opens the trials behind it. */
export function CaseRecord({
  row: { id, stats },
  suite,
  bakeoff,
}: {
  row: CaseRow;
  suite: string;
  bakeoff: string;
}): ReactNode {
  if (!stats) return <p className="text-muted">This bakeoff has no measured trial of it.</p>;
  const { passed, measured, repeated, flaky, separates } = stats;
  const figures = {
    Difficulty: `${measured - passed} of ${plural(measured, 'trial')} failed`,
    Flakiness: repeated === 0 ? 'Needs two runs' : `${flaky} of ${plural(repeated, 'contestant')} varied`,
    Separates: separates === null ? 'Needs two contestants' : separates ? 'Yes, on every run' : 'Not on every run',
  };
  return (
    <dl className="flex flex-wrap gap-x-7 gap-y-1">
      {Object.entries(figures).map(([label, figure]) => (
        <div key={label}>
          <dt className="caption">{label}</dt>
          <dd>
            <Link className="link" href={trialsHref(bakeoff, { suite, case: id })}>
              {figure}
            </Link>
          </dd>
        </div>
      ))}
    </dl>
  );
}
