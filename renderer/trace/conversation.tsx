import clsx from 'clsx';
import { type ReactNode, useState } from 'react';
import { plural } from '#shared/format';
import type { Trace } from '#shared/trace';
import { Said, StepView } from './step-view.tsx';

/** Only the steps near the cursor are laid out, so that scrubbing costs the same in a trace of any length. */
const NEAR = 3;
const MORE = 25;

interface Props {
  trace: Trace;
  wrongStep: number | null;
  /** The step being looked at. Later ones, which the model had yet to see, are faint. Without it, all are shown alike. */
  current?: number;
  isUnfolded?: boolean;
}

export function Conversation({ trace: { steps }, wrongStep, current, isUnfolded }: Props): ReactNode {
  const [opened, setOpened] = useState({ around: current, extra: 0 });
  const extra = opened.around === current ? opened.extra : 0;
  const [from, to] =
    current === undefined ? [0, MORE + extra] : [Math.max(0, current - NEAR - extra), current + 1 + NEAR + extra];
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
      <Said messages={steps[0]?.added ?? []} isUnfolded={isUnfolded} />
      {gap(from, 'earlier')}
      {steps.slice(from, to).map((step, offset) => {
        const index = from + offset;
        return (
          <div key={index} className={clsx('space-y-3', current !== undefined && index > current && 'opacity-65')}>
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
