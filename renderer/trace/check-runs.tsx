import { Fragment, type ReactNode } from 'react';
import { checkStreams, commandRuns, describeCheckEnd } from '#shared/describe-work';
import type { Trace } from '#shared/trace';
import { LongText } from '../common/long-text.tsx';

/** The run of the contestant's own agent, and what was run to judge the work. */
export function CheckRuns({ trace }: { trace: Trace }): ReactNode {
  return commandRuns(trace).map(([title, run]) => (
    <details key={title} open={run.exitCode !== 0 || trace.steps.length === 0} className="card mt-2 px-3 py-1.5">
      <summary className="text-xs text-muted">
        <span className="font-medium text-ink">{title}</span>: {describeCheckEnd(run)}
      </summary>
      <dl className="mt-1 grid grid-cols-[4rem_1fr] items-baseline gap-y-1 *:min-w-0">
        {[['ran', run.command] as const, ...checkStreams(run)].map(([label, text]) => (
          <Fragment key={label}>
            <dt className="caption">{label}</dt>
            <dd>
              <LongText code first={600} text={text} />
            </dd>
          </Fragment>
        ))}
      </dl>
    </details>
  ));
}
