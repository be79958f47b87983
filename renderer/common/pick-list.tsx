import { useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { type ReactNode, useEffect, useRef } from 'react';

interface Props<Item> {
  label: string;
  items: readonly Item[];
  /** The index of the chosen item, or -1. */
  current: number;
  rowHeight: number;
  onSelect: (item: Item) => void;
  className?: string;
  children: (item: Item, index: number) => ReactNode;
}

/** A list of any length that keeps its chosen item, and a few beyond it, in view. Tab stops at it once. */
export function PickList<Item>({
  label,
  items,
  current,
  rowHeight,
  onSelect,
  className,
  children,
}: Props<Item>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 2,
    scrollPaddingStart: rowHeight,
    scrollPaddingEnd: 2 * rowHeight,
  });
  useEffect(() => {
    if (current >= 0) virtualizer.scrollToIndex(current);
  }, [current, virtualizer]);
  const drawn = virtualizer.getVirtualItems();
  const tabStop = drawn.some(({ index }) => index === current) ? current : drawn[0]?.index;
  return (
    <div ref={scroller} className={clsx('overflow-auto', className)}>
      <ul aria-label={label} className="relative" style={{ height: virtualizer.getTotalSize() }}>
        {drawn.map(({ index, start }) => {
          const item = items[index];
          return (
            item && (
              <li key={index} className="absolute inset-x-0" style={{ top: start, height: rowHeight }}>
                <button
                  type="button"
                  tabIndex={index === tabStop ? 0 : -1}
                  aria-current={index === current}
                  className={clsx(
                    'flex size-full items-center gap-2 px-3 text-left *:min-w-0',
                    index === current ? 'bg-accent/10' : 'outline-none hover:bg-ink/4',
                    current < 0 && 'focus-visible:bg-hover',
                  )}
                  onClick={() => onSelect(item)}
                >
                  {children(item, index)}
                </button>
              </li>
            )
          );
        })}
      </ul>
    </div>
  );
}
