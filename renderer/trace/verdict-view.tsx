import type { ReactNode } from 'react';
import { causeDescriptions } from '#shared/causes';
import { writtenKeysOf } from '#shared/suite';
import type { Trial } from '#shared/trial';
import { type Difference, dimensionLabels, dimensions } from '#shared/verdict';
import { LongText } from '../common/long-text.tsx';
import { Prose } from '../common/notice.tsx';
import { OutcomeMark } from '../common/outcome.tsx';

export function VerdictView({ trial: { outcome, cause, summary, verdict, task } }: { trial: Trial }): ReactNode {
  const judged = dimensions.filter((name) => verdict && verdict.dimensions[name] !== 'not-applicable');
  return (
    <section aria-label="Verdict" className="card space-y-3 bg-panel p-3">
      <div>
        <div className="font-semibold">
          <OutcomeMark outcome={outcome}>
            {cause ? causeDescriptions[cause] : outcome === 'pass' ? 'Passed' : outcome}
          </OutcomeMark>
        </div>
        <p className="verbatim">
          <Prose text={summary} />
        </p>
        {outcome === 'unmeasured' && (
          <p className="text-muted">The model had no fair try, so this trial is left out of its score.</p>
        )}
      </div>
      {verdict?.differences.map((difference, index) => (
        <DifferenceView key={index} difference={difference} />
      ))}
      {judged.length > 0 && (
        <ul className="flex flex-wrap gap-x-4 gap-y-1 text-xs">
          {judged.map((name) => (
            <li key={name}>
              <OutcomeMark outcome={verdict?.dimensions[name] === 'right' ? 'pass' : 'fail'}>
                {dimensionLabels[name]}
              </OutcomeMark>
            </li>
          ))}
        </ul>
      )}
      {task && (
        <details>
          <summary className="caption">The answer key</summary>
          <LongText
            code
            text={writtenKeysOf(task)
              .map((key) => JSON.stringify(key))
              .join('\n')}
          />
        </details>
      )}
    </section>
  );
}

function DifferenceView({ difference: { at, expected, got } }: { difference: Difference }): ReactNode {
  const show = (value: unknown): ReactNode =>
    value === undefined ? (
      <span className="text-xs text-muted">nothing</span>
    ) : (
      <LongText code first={600} text={JSON.stringify(value)} />
    );
  return (
    <div className="rounded-md border bg-page px-3 py-2">
      <div className="caption verbatim mb-1">{at}</div>
      <dl className="grid grid-cols-[4rem_1fr] items-baseline gap-y-1 *:min-w-0">
        <dt className="text-xs text-pass">expected</dt>
        <dd>{show(expected)}</dd>
        <dt className="text-xs text-fail">got</dt>
        <dd>{show(got)}</dd>
      </dl>
    </div>
  );
}
