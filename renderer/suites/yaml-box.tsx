import clsx from 'clsx';
import { type ComponentProps, Fragment, type ReactNode } from 'react';
import type { DraftProblem } from '#shared/suite/browsing';

const TEXT = 'verbatim font-mono text-xs leading-5';

/** A text box that grows with its text. An unseen copy of each line gives the box its height, and places the line's number and tint. */
export function YamlBox({
  value,
  problems,
  ...props
}: ComponentProps<'textarea'> & { value: string; problems: DraftProblem[] }): ReactNode {
  return (
    <div className="card relative">
      <div aria-hidden className="grid min-h-24 grid-cols-[2.25rem_minmax(0,1fr)] content-start py-2">
        {value.split('\n').map((line, index) => {
          const problem = problems.find((each) => each.line === index + 1);
          const tint = problem && (problem.isError ? 'bg-fail/15' : 'bg-warn/15');
          return (
            <Fragment key={index}>
              <span className={clsx(TEXT, tint, 'pr-2 text-right text-muted')}>{index + 1}</span>
              <span className={clsx(TEXT, tint, 'pr-3 text-[transparent]')}>{line || ' '}</span>
            </Fragment>
          );
        })}
      </div>
      <textarea
        spellCheck={false}
        className={clsx(
          TEXT,
          'absolute inset-0 size-full resize-none overflow-hidden rounded-lg bg-[transparent] py-2 pr-3 pl-9',
        )}
        value={value}
        {...props}
      />
    </div>
  );
}
