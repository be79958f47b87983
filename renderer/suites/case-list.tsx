import { useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { Link } from 'wouter';
import { useAddress } from '../common/addresses.ts';
import { useKeys } from '../common/use-keys.ts';
import type { CaseRow } from './orders.ts';

const ROW_HEIGHT = 44;
const HEADER_HEIGHT = 32;
const COLUMNS = 'grid grid-cols-[1fr_3.25rem_2.25rem_3.75rem] items-center gap-2 pr-3 pl-6 *:min-w-0';

export function CaseList({ rows, selected }: { rows: CaseRow[]; selected: string | null }): ReactNode {
  const { hrefWith, update } = useAddress();
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: rows.length,
    estimateSize: () => ROW_HEIGHT,
    getScrollElement: () => scroller.current,
    scrollPaddingEnd: HEADER_HEIGHT,
    overscan: 8,
  });
  const current = rows.findIndex(({ id }) => id === selected);
  useEffect(() => {
    if (current !== -1) virtualizer.scrollToIndex(current);
  }, [current, virtualizer]);
  const moveBy = (by: number) => (): void =>
    update({ case: rows[Math.max(0, current + by)]?.id ?? selected ?? undefined, new: undefined });
  useKeys({ j: moveBy(1), ArrowDown: moveBy(1), k: moveBy(-1), ArrowUp: moveBy(-1) });

  return (
    <div ref={scroller} className="w-[42%] max-w-xl shrink-0 overflow-auto border-r">
      <div className={clsx(COLUMNS, 'caption sticky top-0 z-10 h-8 border-b bg-page')}>
        <span>Case</span>
        <span className="text-right" title="Trials passed, of those measured">
          Passed
        </span>
        <span className="text-right" title="Contestants that passed some runs and failed others">
          Flaky
        </span>
        <span className="text-right" title="One contestant passed every run and another failed every run">
          Separates
        </span>
      </div>
      {rows.length === 0 && <p className="px-6 py-4 text-muted">No case has all of those words.</p>}
      <ul aria-label="Cases" className="relative" style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const row = rows[index];
          if (!row) return null;
          const { id, prompt, stats, findings } = row;
          return (
            <li key={id} className="absolute inset-x-0" style={{ top: start }}>
              <Link
                href={hrefWith({ case: id, new: undefined })}
                replace
                aria-current={index === current}
                className={clsx(COLUMNS, 'h-11', index === current ? 'bg-accent/10' : 'hover:bg-panel')}
              >
                <span>
                  <span className="flex items-center gap-1.5">
                    {findings.length > 0 && (
                      <TriangleAlert size={13} className="shrink-0 text-warn" aria-label="Has a problem" />
                    )}
                    <span className="truncate">{id}</span>
                  </span>
                  <span className="block truncate text-xs text-muted">{prompt}</span>
                </span>
                <span className="text-right">{stats ? `${stats.passed}/${stats.measured}` : '–'}</span>
                <span className={clsx('text-right', !stats?.flaky && 'text-muted')}>
                  {stats?.repeated ? stats.flaky : '–'}
                </span>
                <span className={clsx('text-right', !stats?.separates && 'text-muted')}>
                  {typeof stats?.separates === 'boolean' ? (stats.separates ? 'yes' : 'no') : '–'}
                </span>
              </Link>
            </li>
          );
        })}
      </ul>
    </div>
  );
}
