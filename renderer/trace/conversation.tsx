import clsx from 'clsx';
import { type ReactNode, useState } from 'react';
import { plural } from '#shared/format';
import type { Trace } from '#shared/trace';
import { Said, StepView } from './step-view.tsx';

/** Only the steps near the cursor are laid out, so that scrubbing costs the same in a trace of any length. */
const NEAR = 3;
const MORE = 25;
/** A request this short stays in view above any step, since every step is judged against it. */
const LONGEST_PINNED = 200;

interface Props {
  trace: Trace;
  wrongStep: number | null;
  /** The step being looked at. Later ones, which the model had yet to see, are grey. Without it, all are shown alike. */
  current?: number;
  isUnfolded?: boolean;
}

export function Conversation({ trace: { steps }, wrongStep, current, isUnfolded }: Props): ReactNode {
  const [opened, setOpened] = useState({ around: current, extra: 0 });
  const extra = opened.around === current ? opened.extra : 0;
  const [from, to] =
    current === undefined ? [0, MORE + extra] : [Math.max(0, current - NEAR - extra), current + 1 + NEAR + extra];
  const opening = steps[0]?.added ?? [];
  const isPinned = current !== undefined && (opening.at(-1)?.content.length ?? 0) <= LONGEST_PINNED;
  const gap = (count: number, which: string): ReactNode =>
    count > 0 && (
      <button
        type="button"
        className="link px-3 text-xs"
        onClick={() => setOpened({ around: current, extra: extra + MORE })}
      >
        {plural(count, `${which} step`)}
      </button>
    );
  return (
    <div className="space-y-3">
      <Said messages={opening.slice(0, -1)} isUnfolded={isUnfolded} />
      <div className={clsx(isPinned && 'sticky -top-3 z-10 -my-1.5 mb-1.5 bg-page py-1.5')}>
        <Said messages={opening.slice(-1)} isUnfolded={isUnfolded} />
      </div>
      {gap(from, 'earlier')}
      {steps.slice(from, to).map((step, offset) => {
        const index = from + offset;
        return (
          <div
            key={index}
            className={clsx('space-y-3', current !== undefined && index > current && '*:border-dashed *:text-muted')}
          >
            {index > 0 && (
              <Said
                messages={step.added.filter(({ role }) => role === 'user' || role === 'system')}
                isUnfolded={isUnfolded}
              />
            )}
            <StepView
              step={step}
              number={index + 1}
              isWrong={index === wrongStep}
              isCurrent={index === current}
              isUnfolded={isUnfolded}
            />
          </div>
        );
      })}
      {gap(steps.length - to, 'later')}
    </div>
  );
}
