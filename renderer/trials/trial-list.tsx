import { useQueries } from '@tanstack/react-query';
import { useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { type ReactNode, useCallback, useEffect, useRef } from 'react';
import { Link } from 'wouter';
import type { Bakeoff } from '#shared/bakeoff';
import { formatDuration } from '#shared/format';
import type { TrialFilter, TrialRow } from '#shared/trial';
import { api, queryClient } from '../api.ts';
import { useAddress } from '../common/addresses.ts';
import { ContestantName } from '../common/contestant-name.tsx';
import { OutcomeMark } from '../common/outcome.tsx';
import { TrialLabel } from '../common/trial-label.tsx';
import { useKeys } from '../common/use-keys.ts';
import { OwnerMark } from '../triage/owner-mark.tsx';

const PAGE = 200;
const HEADER_HEIGHT = 32;
const COLUMNS =
  'grid h-8 grid-cols-[9.5rem_minmax(10rem,2fr)_minmax(9rem,1.5fr)_2rem_1.5rem_3fr_4rem] items-center gap-3 px-6';

interface Props {
  bakeoff: Bakeoff;
  filter: TrialFilter;
  /** It shows `count` of the matching trials, from the one at index `first`. */
  first: number;
  count: number;
  selected: number | null;
}

/** Only the rows in view are fetched and drawn, so a list of any length costs the same. */
export function TrialList({ bakeoff, filter, first, count, selected }: Props): ReactNode {
  const { params, hrefWith, update } = useAddress();
  const scroller = useRef<HTMLDivElement>(null);
  const isWide = selected === null;
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => (isWide ? 32 : 40),
    // A new key has the rows measured again.
    getItemKey: useCallback((index: number) => `${isWide} ${index}`, [isWide]),
    overscan: 10,
    scrollPaddingEnd: HEADER_HEIGHT,
  });
  const items = virtualizer.getVirtualItems();
  const pages = [...new Set(items.map(({ index }) => Math.floor(index / PAGE)))];
  const pageQuery = (page: number): ReturnType<typeof api.trials.page.queryOptions<TrialRow[], TrialRow[]>> =>
    api.trials.page.queryOptions({ bakeoff: bakeoff.id, filter, offset: first + page * PAGE, limit: PAGE });
  const loaded = useQueries({ queries: pages.map(pageQuery) });
  const rowAt = (index: number): TrialRow | undefined =>
    loaded[pages.indexOf(Math.floor(index / PAGE))]?.data?.[index % PAGE];

  // Rows change height when a trial is opened or closed, which would scroll it out of view.
  const place = useRef<number>(undefined);
  useEffect(() => {
    if (place.current !== undefined) virtualizer.scrollToIndex(place.current, { align: isWide ? 'center' : 'auto' });
  }, [isWide, virtualizer]);

  const move = async (by: number): Promise<void> => {
    const from = items.find(({ index }) => rowAt(index)?.id === selected)?.index;
    const index = Math.min(
      count - 1,
      Math.max(0, from === undefined ? (virtualizer.range?.startIndex ?? 0) : from + by),
    );
    place.current = index;
    virtualizer.scrollToIndex(index);
    const row = rowAt(index) ?? (await queryClient.ensureQueryData(pageQuery(Math.floor(index / PAGE))))[index % PAGE];
    update({ trial: row?.id, step: undefined });
  };
  const [next, previous] = [(): void => void move(1), (): void => void move(-1)];
  useKeys({ ArrowDown: next, j: next, ArrowUp: previous, k: previous });

  return (
    <div
      ref={scroller}
      className={clsx(
        'overflow-auto',
        isWide ? 'flex-1' : ['w-[clamp(15rem,21vw,26rem)] shrink-0 border-r', params.has('beside') && 'max-2xl:hidden'],
      )}
    >
      {isWide && (
        <div aria-hidden className={clsx(COLUMNS, 'caption sticky top-0 z-10 border-b bg-page')}>
          <span>Outcome</span>
          <span>Contestant</span>
          <span>Case</span>
          <span>Run</span>
          <span>Tag</span>
          <span>What happened</span>
          <span className="text-right">Time</span>
        </div>
      )}
      <ul aria-label="Trials" className="relative" style={{ height: virtualizer.getTotalSize() }}>
        {items.map(({ index, start }) => {
          const row = rowAt(index);
          return (
            row && (
              <li key={row.id} className="absolute inset-x-0" style={{ top: start }}>
                <Link
                  href={hrefWith({ trial: row.id, step: undefined })}
                  replace={!isWide}
                  onClick={() => (place.current = index)}
                  aria-current={row.id === selected}
                  className={clsx(
                    isWide ? COLUMNS : 'grid h-10 grid-cols-[1rem_1fr] items-center gap-2 px-3',
                    '*:min-w-0',
                    row.id === selected ? 'bg-accent/10' : 'hover:bg-panel',
                  )}
                >
                  <OutcomeMark outcome={row.outcome}>{isWide ? (row.cause ?? row.outcome) : ''}</OutcomeMark>
                  {isWide ? <Cells bakeoff={bakeoff} row={row} /> : <TrialLabel bakeoff={bakeoff} trial={row} />}
                </Link>
              </li>
            )
          );
        })}
      </ul>
    </div>
  );
}

function Cells({ bakeoff, row }: { bakeoff: Bakeoff; row: TrialRow }): ReactNode {
  return (
    <>
      <ContestantName name={row.contestant} among={bakeoff.contestants} />
      <span className="truncate" title={`${row.suite}/${row.case}`}>
        {row.case}
      </span>
      <span className="text-muted">{row.run}</span>
      <span className="flex">
        {(row.tag || row.suggestion) && <OwnerMark tagged={row.tag?.owner} suggested={row.suggestion?.owner} />}
      </span>
      <span className="truncate text-muted" title={row.summary}>
        {row.summary}
      </span>
      <span className="text-right text-muted" title={row.concurrency ? `With ${row.concurrency} in flight` : undefined}>
        {row.totalMs !== null && formatDuration(row.totalMs)}
      </span>
    </>
  );
}
