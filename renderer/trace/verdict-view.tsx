import type { ReactNode } from 'react';
import { causeDescriptions } from '#shared/causes';
import { keyText } from '#shared/suite/key-text';
import type { Trial } from '#shared/trial';
import { dimensionLabels, dimensions } from '#shared/verdict';
import { LongText } from '../common/long-text.tsx';
import { Notice, Prose } from '../common/notice.tsx';
import { OutcomeMark } from '../common/outcome.tsx';
import { VerdictHistory } from '../suites/verdict-history.tsx';
import { DifferenceView } from './difference-view.tsx';
import { WorkVerdict } from './work-verdict.tsx';

/** A trial that was only tried has no id. */
type Judged = Pick<Trial, 'outcome' | 'cause' | 'summary' | 'verdict' | 'task'> & { id?: number };

export function VerdictView({ trial: { id, outcome, cause, summary, verdict, task } }: { trial: Judged }): ReactNode {
  const judged = dimensions.filter((name) => verdict && verdict.dimensions[name] !== 'not-applicable');
  // The differences say all there is to a lone key, unless they only say that nothing was expected.
  const isKeyNews =
    (task?.kind === 'tool-call' && task.alternatives.length > 0) ||
    verdict?.differences.every(({ expected }) => expected === undefined);
  return (
    <section aria-label="Verdict" className="space-y-2.5">
      <div>
        <div className="font-semibold [&_span]:items-start [&_span]:whitespace-normal [&_svg]:mt-[3px]">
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
        <DifferenceView key={index} difference={difference} summary={summary} />
      ))}
      {task?.note && <Notice>{task.note}</Notice>}
      {verdict && <WorkVerdict id={id} verdict={verdict} />}
      {judged.length > 0 && (
        <ul className="flex flex-wrap gap-x-3 gap-y-0.5 text-xs">
          {judged.map((name) => (
            <li key={name}>
              <OutcomeMark outcome={verdict?.dimensions[name] === 'right' ? 'pass' : 'fail'}>
                {dimensionLabels[name]}
              </OutcomeMark>
            </li>
          ))}
        </ul>
      )}
      {verdict?.scores?.map(({ scorer, value, explanation }) => (
        <details key={scorer} open={judged.length === 0} className="text-muted">
          <summary className="caption verbatim">
            {scorer}: {JSON.stringify(value)}
          </summary>
          <LongText code first={600} text={explanation ?? 'It gave no explanation.'} />
        </details>
      ))}
      {task && (
        <details open={isKeyNews} className="text-muted">
          <summary className="caption">The answer key</summary>
          <LongText code first={400} text={keyText(task)} />
        </details>
      )}
      {id !== undefined && <VerdictHistory trial={id} />}
    </section>
  );
}
