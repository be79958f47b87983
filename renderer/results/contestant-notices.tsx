import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Bakeoff } from '#shared/bakeoff';
import { api } from '../api.ts';
import { bakeoffHref } from '../common/addresses.ts';
import { ErrorNotice, Notice, Prose } from '../common/notice.tsx';

/** What stopped a contestant, and what a reader of its results should know, each a click from its log. */
export function ContestantNotices({ bakeoff: { id, state, contestants } }: { bakeoff: Bakeoff }): ReactNode {
  const retry = useMutation(api.runs.resume.mutationOptions());
  const notes = contestants.flatMap(({ name, problem, notices }) => [
    ...(problem ? [{ name, text: problem.message, isProblem: true }] : []),
    ...notices.map((text) => ({ name, text, isProblem: false })),
  ]);
  if (notes.length === 0) return null;
  return (
    <div className="space-y-2">
      {notes.map(({ name, text, isProblem }) => (
        <Notice key={name + text} tone={isProblem ? 'problem' : 'warning'}>
          <strong className="font-semibold">{isProblem ? `${name} was stopped.` : `${name}:`}</strong>{' '}
          <Prose text={text} />{' '}
          <Link className="link underline" href={bakeoffHref(id, 'logs', { contestant: name })}>
            Open the log
          </Link>
          {isProblem && state === 'finished' && (
            <button type="button" className="link ml-3 underline" onClick={() => retry.mutate({ id })}>
              Try again
            </button>
          )}
        </Notice>
      ))}
      <ErrorNotice error={retry.error} />
    </div>
  );
}
