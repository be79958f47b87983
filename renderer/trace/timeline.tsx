import clsx from 'clsx';
import { memo, type PointerEvent, type ReactNode } from 'react';
import { formatCount } from '#shared/format';
import type { Step } from '#shared/trace';
import type { Cursor } from './use-cursor.ts';

/** Past this, a dot for each step would be a solid line, so only those worth a look get one. */
const MOST_DOTS = 40;
const ROOM_FOR_A_STEP = 44;

interface Props {
  steps: Step[];
  wrongStep: number | null;
}

const leftOf = (index: number, count: number): string => `${(100 * (index + 0.5)) / count}%`;

/** Hovering previews a step and pressing or dragging pins it. */
export function Timeline({ steps, wrongStep, cursor }: Props & { cursor: Cursor }): ReactNode {
  const count = steps.length;
  const follow = ({ currentTarget, clientX, buttons }: PointerEvent): void => {
    const { left, width } = currentTarget.getBoundingClientRect();
    const step = Math.min(count - 1, Math.max(0, Math.floor((count * (clientX - left)) / width)));
    (buttons === 1 ? cursor.pin : cursor.hover)(step);
  };
  const label = `Step ${formatCount(cursor.shown + 1)} of ${formatCount(count)}`;
  return (
    <div className="flex items-center gap-3">
      <output className="shrink-0 text-xs text-muted" style={{ width: `${7 + 2 * String(count).length}ch` }}>
        {label}
      </output>
      <div
        // oxlint-disable-next-line jsx-a11y/prefer-tag-over-role -- A focused input would switch off the single-key shortcuts.
        role="slider"
        tabIndex={0}
        aria-label="Step"
        aria-valuemin={1}
        aria-valuemax={count}
        aria-valuenow={cursor.shown + 1}
        aria-valuetext={label}
        className="relative h-8 flex-1 cursor-pointer touch-none rounded select-none"
        style={{ maxWidth: count * ROOM_FOR_A_STEP }}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          follow(event);
        }}
        onPointerMove={follow}
        onPointerLeave={() => cursor.hover(null)}
      >
        <Marks steps={steps} wrongStep={wrongStep} />
        {[cursor.shown, cursor.pinned].map((step, isPin) => (
          <span
            key={isPin}
            className={clsx(
              'absolute top-1/2 size-5.5 -translate-1/2 rounded-full border-2',
              isPin ? 'border-accent' : 'border-accent/40',
            )}
            style={{ left: leftOf(step, count) }}
          />
        ))}
      </div>
    </div>
  );
}

const Marks = memo(function Marks({ steps, wrongStep }: Props): ReactNode {
  const edge = leftOf(0, steps.length);
  return (
    <>
      <span className="absolute top-1/2 h-0.5 -translate-y-1/2 bg-line" style={{ left: edge, right: edge }} />
      {steps.map(({ results, fault }, index) => {
        const isWrong = index === wrongStep;
        const hasError = fault !== null || results.some(({ isError }) => isError);
        const hasChanges = results.some(({ changes }) => changes.length > 0);
        if (steps.length > MOST_DOTS && !isWrong && !hasError && !hasChanges) return null;
        return (
          <span
            key={index}
            title={
              isWrong ? 'Where it went wrong' : hasError ? 'An error' : hasChanges ? 'Changed the world' : undefined
            }
            style={{ left: leftOf(index, steps.length) }}
            className={clsx(
              'absolute top-1/2 -translate-1/2',
              isWrong &&
                'z-10 size-3.5 rounded-full bg-fail text-center text-[11px] leading-[13px] font-bold text-page',
              !isWrong &&
                (hasError
                  ? 'size-2 rotate-45 bg-warn'
                  : hasChanges
                    ? 'size-2 rounded-full bg-muted'
                    : 'size-2 rounded-full border border-muted bg-page'),
            )}
          >
            {isWrong && '×'}
          </span>
        );
      })}
    </>
  );
});
