import type { ReactNode } from 'react';
import { plural } from '#shared/format';
import { isStaleReason, type RescoreReport, staleReasons } from '#shared/rescore';
import { Notice, Prose } from '../common/notice.tsx';
import { OutcomeMark } from '../common/outcome.tsx';

/** What a rescore would do, trial by trial. */
export function FlipList({ report: { flips, flipped, stale, removed, notes } }: { report: RescoreReport }): ReactNode {
  const unlisted = flipped + stale + removed - flips.length;
  return (
    <section aria-label="Trials that would change" className="space-y-2">
      <h3 className="font-semibold">
        {flipped === 0 ? 'No trial would flip' : `${plural(flipped, 'trial')} would flip`}
      </h3>
      {flips.length > 0 && (
        <ul className="card max-h-44 overflow-auto py-1">
          {flips.map(({ trial, contestant, case: name, run, from, to }) => (
            <li key={trial} className="grid grid-cols-[1fr_1fr_2.5rem_10rem] gap-3 px-3 py-0.5">
              <span className="truncate">{contestant}</span>
              <span className="truncate">{name}</span>
              <span className="text-muted">run {run}</span>
              <span className="truncate">
                <OutcomeMark outcome={from} /> →{' '}
                {isStaleReason(to) ? (
                  <span title={`Because ${staleReasons[to]}`}>set aside</span>
                ) : (
                  <OutcomeMark outcome={to} />
                )}
              </span>
            </li>
          ))}
          {unlisted > 0 && <li className="px-3 text-muted">…and {plural(unlisted, 'more trial')}</li>}
        </ul>
      )}
      {stale > 0 && (
        <Notice tone="warning">
          {plural(stale, 'trial')} cannot be judged by the new version, and would be out of the scores until you resume
          the bakeoff.
        </Notice>
      )}
      {removed > 0 && (
        <Notice tone="warning">{plural(removed, 'trial')} would leave the scores with their cases.</Notice>
      )}
      {notes.map((note) => (
        <Notice key={note}>
          <Prose text={note} />
        </Notice>
      ))}
    </section>
  );
}
