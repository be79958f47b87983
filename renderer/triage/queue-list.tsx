import { useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { Check } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import type { Bakeoff } from '#shared/bakeoff';
import { formatCount } from '#shared/format';
import { contestantColour } from '#shared/palette';
import type { QueueRow } from '#shared/trial';
import type { Group, Grouping } from './groups.ts';
import { OwnerMark } from './owner-mark.tsx';
import type { Queue } from './use-queue.ts';

const LINE = 26;

interface Props {
  bakeoff: Bakeoff;
  queue: Queue;
  grouping: Grouping;
  group: Group | undefined;
  row: QueueRow | undefined;
  onSelect: (row: QueueRow | undefined) => void;
  className?: string;
}

/** Every group, with what is left in it, above the trials of the present one. */
export function QueueList({
  bakeoff,
  queue: { groups, ownerOf },
  grouping,
  group,
  row,
  onSelect,
  className,
}: Props): ReactNode {
  const leftIn = ({ rows }: Group): QueueRow[] => rows.filter((each) => !ownerOf(each));
  return (
    <div className={clsx('flex w-[clamp(13.5rem,18vw,20rem)] shrink-0 flex-col border-r', className)}>
      <Lines
        label="Groups"
        className="max-h-[45%] shrink-0 border-b"
        items={groups}
        current={group}
        onSelect={(chosen) => onSelect(leftIn(chosen)[0] ?? chosen.rows[0])}
      >
        {(each) => {
          const left = leftIn(each).length;
          return (
            <>
              <span className="flex-1 truncate font-medium" title={each.label}>
                {each.label}
              </span>
              <span
                className="text-right text-xs text-muted"
                title={`${formatCount(left)} of ${formatCount(each.rows.length)} left`}
              >
                {left > 0 ? formatCount(left) : <Check size={13} aria-label="All tagged" className="text-pass" />}
              </span>
            </>
          );
        }}
      </Lines>
      <Lines label="Queue" className="min-h-0 flex-1" items={group?.rows ?? []} current={row} onSelect={onSelect}>
        {(each) => (
          <>
            <OwnerMark tagged={ownerOf(each)} suggested={each.suggested} />
            <span
              className={clsx('flex-1 truncate', ownerOf(each) && 'text-muted')}
              title={`${each.case}, ${each.contestant}, run ${each.run}`}
            >
              {grouping === 'case' ? each.contestant : each.case}
            </span>
            <span
              className="size-2 shrink-0 rounded-full"
              style={{ background: contestantColour(bakeoff.contestants, each.contestant) }}
            />
            <span className="text-right text-xs text-muted">{each.run}</span>
          </>
        )}
      </Lines>
    </div>
  );
}

interface LinesProps<Item> {
  label: string;
  className: string;
  items: readonly Item[];
  current: Item | undefined;
  onSelect: (item: Item) => void;
  children: (item: Item) => ReactNode;
}

/** A list of any length that keeps its current item, and a few beyond it, in view. */
function Lines<Item>({ label, className, items, current, onSelect, children }: LinesProps<Item>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => LINE,
    overscan: 2,
    scrollPaddingStart: LINE,
    scrollPaddingEnd: 2 * LINE,
  });
  const at = current === undefined ? -1 : items.indexOf(current);
  useEffect(() => {
    if (at >= 0) virtualizer.scrollToIndex(at);
  }, [at, virtualizer]);
  return (
    <div ref={scroller} className={clsx('overflow-auto py-1', className)}>
      <ul aria-label={label} className="relative" style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const item = items[index];
          return (
            item && (
              <li key={index} className="absolute inset-x-0" style={{ top: start, height: LINE }}>
                <button
                  type="button"
                  tabIndex={-1}
                  aria-current={index === at}
                  className={clsx(
                    'flex size-full items-center gap-2 px-3 text-left outline-none',
                    index === at ? 'bg-accent/12' : 'hover:bg-panel',
                  )}
                  onClick={() => onSelect(item)}
                >
                  {children(item)}
                </button>
              </li>
            )
          );
        })}
      </ul>
    </div>
  );
}
