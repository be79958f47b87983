import { Fragment, type ReactNode } from 'react';
import { checkStreams, describeCheckEnd } from '#shared/describe-work';
import type { CheckRun } from '#shared/trace';
import { LongText } from '../common/long-text.tsx';

/** What was run to judge the work, once the model had finished. */
export function CheckRuns({ runs = [] }: { runs?: CheckRun[] }): ReactNode {
  return runs.map((run, index) => (
    <details key={index} open={run.exitCode !== 0} className="card mt-2 px-3 py-1.5">
      <summary className="text-xs text-muted">
        <span className="font-medium text-ink">Check {index + 1}</span>: {describeCheckEnd(run)}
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
