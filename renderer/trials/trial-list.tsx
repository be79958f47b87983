import { useQueries } from '@tanstack/react-query';
import { useVirtualizer } from '@tanstack/react-virtual';
import clsx from 'clsx';
import { type ReactNode, useRef } from 'react';
import { Link } from 'wouter';
import type { Bakeoff } from '#shared/bakeoff';
import { formatDuration } from '#shared/format';
import type { TrialFilter, TrialRow } from '#shared/trial';
import { api, queryClient } from '../api.ts';
import { useAddress } from '../common/addresses.ts';
import { ContestantName } from '../common/contestant-name.tsx';
import { OutcomeMark } from '../common/outcome.tsx';
import { useKeys } from '../common/use-keys.ts';
import { OwnerMark } from '../triage/owner-mark.tsx';

const PAGE = 200;
const ROW_HEIGHT = 32;

interface Props {
  bakeoff: Bakeoff;
  filter: TrialFilter;
  count: number;
  selected: number | null;
}

/** Only the rows in view are fetched and drawn, so a list of any length costs the same. */
export function TrialList({ bakeoff, filter, count, selected }: Props): ReactNode {
  const { params, hrefWith, update } = useAddress();
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
    scrollPaddingEnd: ROW_HEIGHT,
  });
  const items = virtualizer.getVirtualItems();
  const pages = [...new Set(items.map(({ index }) => Math.floor(index / PAGE)))];
  const pageQuery = (page: number): ReturnType<typeof api.trials.page.queryOptions<TrialRow[], TrialRow[]>> =>
    api.trials.page.queryOptions({ bakeoff: bakeoff.id, filter, offset: page * PAGE, limit: PAGE });
  const loaded = useQueries({ queries: pages.map(pageQuery) });
  const rowAt = (index: number): TrialRow | undefined =>
    loaded[pages.indexOf(Math.floor(index / PAGE))]?.data?.[index % PAGE];

  const move = async (by: number): Promise<void> => {
    const from = items.find(({ index }) => rowAt(index)?.id === selected)?.index;
    const index = Math.min(
      count - 1,
      Math.max(0, from === undefined ? (virtualizer.range?.startIndex ?? 0) : from + by),
    );
    virtualizer.scrollToIndex(index);
    const row = rowAt(index) ?? (await queryClient.ensureQueryData(pageQuery(Math.floor(index / PAGE))))[index % PAGE];
    update({ trial: row?.id, step: undefined });
  };
  const [next, previous] = [(): void => void move(1), (): void => void move(-1)];
  useKeys({ ArrowDown: next, j: next, ArrowUp: previous, k: previous });

  const isWide = selected === null;
  const columns = clsx(
    'grid h-8 items-center pr-3',
    isWide
      ? 'grid-cols-[9.5rem_10rem_12rem_2rem_1rem_1fr_4rem] gap-3 pl-6'
      : 'grid-cols-[1rem_2fr_3fr_1.5rem] gap-2 pl-3',
  );
  return (
    <div
      ref={scroller}
      className={clsx(
        'overflow-auto',
        isWide ? 'flex-1' : ['w-[clamp(15rem,21vw,26rem)] shrink-0 border-r', params.has('beside') && 'max-2xl:hidden'],
      )}
    >
      <div aria-hidden className={clsx(columns, 'caption sticky top-0 z-10 border-b bg-page')}>
        <span>{isWide && 'Outcome'}</span>
        <span>Contestant</span>
        <span>Case</span>
        <span>Run</span>
        {isWide && <span>Tag</span>}
        {isWide && <span className="pl-1">What happened</span>}
        {isWide && <span className="text-right">Time</span>}
      </div>
      <ul aria-label="Trials" className="relative" style={{ height: virtualizer.getTotalSize() }}>
        {items.map(({ index, start }) => {
          const row = rowAt(index);
          return (
            row && (
              <li key={row.id} className="absolute inset-x-0" style={{ top: start }}>
                <Link
                  href={hrefWith({ trial: row.id, step: undefined })}
                  replace={!isWide}
                  aria-current={row.id === selected}
                  className={clsx(columns, '*:min-w-0', row.id === selected ? 'bg-accent/10' : 'hover:bg-panel')}
                >
                  <OutcomeMark outcome={row.outcome}>{isWide ? (row.cause ?? row.outcome) : ''}</OutcomeMark>
                  <ContestantName name={row.contestant} among={bakeoff.contestants} />
                  <span className="truncate" title={`${row.suite}/${row.case}`}>
                    {row.case}
                  </span>
                  <span className="text-muted">{row.run}</span>
                  {isWide &&
                    (row.tag || row.suggestion ? (
                      <OwnerMark tagged={row.tag?.owner} suggested={row.suggestion?.owner} />
                    ) : (
                      <span />
                    ))}
                  {isWide && <span className="truncate pl-1 text-muted">{row.summary}</span>}
                  {isWide && (
                    <span
                      className="text-right text-muted"
                      title={row.concurrency ? `With ${row.concurrency} in flight` : undefined}
                    >
                      {row.totalMs !== null && formatDuration(row.totalMs)}
                    </span>
                  )}
                </Link>
              </li>
            )
          );
        })}
      </ul>
    </div>
  );
}
