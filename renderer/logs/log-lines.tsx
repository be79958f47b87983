import { useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { type ReactNode, useEffect, useRef } from 'react';

const LINE_HEIGHT = 16;

/** Follows the end of the log until the person scrolls away from it. */
export function LogLines({ lines }: { lines: readonly { at: number; text: string }[] }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const isFollowing = useRef(true);
  const virtualizer = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => LINE_HEIGHT,
    overscan: 30,
  });
  useEffect(() => {
    if (isFollowing.current && lines.length > 0) virtualizer.scrollToIndex(lines.length - 1);
  }, [lines, virtualizer]);
  return (
    <div
      ref={scroller}
      role="log"
      aria-label="Server log"
      tabIndex={0}
      className="min-h-0 flex-1 overflow-auto px-6 py-2 font-mono text-xs"
      onWheel={({ deltaY }) => deltaY < 0 && (isFollowing.current = false)}
      onScrollEnd={({ currentTarget: box }) =>
        (isFollowing.current = box.scrollHeight - box.scrollTop - box.clientHeight < 3 * LINE_HEIGHT)
      }
    >
      <div className="relative" style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const { at = 0, text = '' } = lines[index] ?? {};
          return (
            <div
              key={index}
              data-index={index}
              ref={virtualizer.measureElement}
              className="absolute inset-x-0 flex gap-3"
              style={{ top: start }}
            >
              <span className="text-muted select-none">{new Date(at).toLocaleTimeString('en-GB')}</span>
              <span
                className={clsx(
                  'verbatim min-w-0',
                  /^([\d.]+ E |Stopped: |error)/.test(text) && 'text-fail',
                  /^[\d.]+ W /.test(text) && 'text-warn',
                )}
              >
                {text}
              </span>
            </div>
          );
        })}
      </div>
    </div>
  );
}
