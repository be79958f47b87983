import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { formatDate } from '#shared/format';
import { api } from '../api.ts';
import { OutcomeMark } from '../common/outcome.tsx';

/** The verdicts that a trial had before it was rescored, newest first. */
export function VerdictHistory({ trial }: { trial: number }): ReactNode {
  const { data: earlier = [] } = useQuery(api.rescore.history.queryOptions({ trial }));
  if (earlier.length === 0) return null;
  return (
    <section aria-label="Earlier verdicts" className="space-y-1 text-xs">
      <h3 className="caption">Before rescoring</h3>
      {earlier.toReversed().map(({ scoredAt, outcome, cause, summary }, index) => (
        <p key={index} className="verbatim text-muted">
          <OutcomeMark outcome={outcome}>{cause ?? outcome}</OutcomeMark> {formatDate(scoredAt)} {summary}
        </p>
      ))}
    </section>
  );
}
