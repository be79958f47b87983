import { useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { Check, ChevronDown, ChevronRight } from 'lucide-react';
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
  /** The one group that is unfolded. */
  open: Group | undefined;
  selected: number | undefined;
  onSelect: (row: QueueRow | undefined) => void;
  className?: string;
}

export function QueueList({
  bakeoff,
  queue: { groups, ownerOf },
  grouping,
  open,
  selected,
  onSelect,
  className,
}: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const rows = open?.rows ?? [];
  const firstRow = open ? groups.indexOf(open) + 1 : groups.length;
  const virtualizer = useVirtualizer({
    count: groups.length + rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => LINE,
    overscan: 4,
    scrollPaddingStart: 2 * LINE,
    scrollPaddingEnd: 3 * LINE,
  });
  const selectedLine = firstRow + rows.findIndex(({ id }) => id === selected);
  useEffect(() => virtualizer.scrollToIndex(selectedLine), [selectedLine, virtualizer]);

  const lineOf = (index: number): ReactNode => {
    const row = rows[index - firstRow];
    if (row) {
      return (
        <button
          type="button"
          tabIndex={-1}
          aria-current={row.id === selected}
          title={`${row.case}, ${row.contestant}, run ${row.run}`}
          className={clsx(
            'flex size-full items-center gap-2 pr-3 pl-6 text-left',
            row.id === selected ? 'bg-accent/12' : 'hover:bg-panel',
          )}
          onClick={() => onSelect(row)}
        >
          <OwnerMark tagged={ownerOf(row)} suggested={row.suggested} />
          <span className={clsx('flex-1 truncate', ownerOf(row) && 'text-muted')}>
            {grouping === 'case' ? row.contestant : row.case}
          </span>
          <span
            className="size-2 shrink-0 rounded-full"
            style={{ background: contestantColour(bakeoff.contestants, row.contestant) }}
          />
          <span className="text-right text-xs text-muted">{row.run}</span>
        </button>
      );
    }
    const group = groups[index < firstRow ? index : index - rows.length];
    if (!group) return null;
    const left = group.rows.filter((each) => !ownerOf(each));
    const Chevron = group === open ? ChevronDown : ChevronRight;
    return (
      <button
        type="button"
        tabIndex={-1}
        aria-expanded={group === open}
        title={`${group.label}: ${formatCount(left.length)} of ${formatCount(group.rows.length)} left`}
        className="flex size-full items-center gap-1 pr-3 pl-2 text-left font-medium hover:bg-panel"
        onClick={() => onSelect(left[0] ?? group.rows[0])}
      >
        <Chevron size={13} className="shrink-0 text-muted" />
        <span className="flex-1 truncate">{group.label}</span>
        <span className="text-right text-xs text-muted">
          {left.length > 0 ? (
            formatCount(left.length)
          ) : (
            <Check size={13} aria-label="All tagged" className="text-pass" />
          )}
        </span>
      </button>
    );
  };
  return (
    <div
      ref={scroller}
      className={clsx('w-[clamp(13.5rem,18vw,20rem)] shrink-0 overflow-auto border-r py-1', className)}
    >
      <ul aria-label="Queue" className="relative" style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => (
          <li key={index} className="absolute inset-x-0" style={{ top: start, height: LINE }}>
            {lineOf(index)}
          </li>
        ))}
      </ul>
    </div>
  );
}
