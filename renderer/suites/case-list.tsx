import clsx from 'clsx';
import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAddress } from '../common/addresses.ts';
import { PickList } from '../common/pick-list.tsx';
import { useKeys } from '../common/use-keys.ts';
import type { CaseRow } from './orders.ts';

const COLUMNS = 'grid grid-cols-[1fr_3.25rem_2.25rem_3.75rem] items-center gap-2 *:min-w-0';

export function CaseList({ rows, selected }: { rows: CaseRow[]; selected: string | null }): ReactNode {
  const { update } = useAddress();

  const current = rows.findIndex(({ id }) => id === selected);

  const moveBy = (by: number) => (): void =>
    update({ case: rows[Math.max(0, current + by)]?.id ?? selected ?? undefined, new: undefined });
  useKeys({ j: moveBy(1), ArrowDown: moveBy(1), k: moveBy(-1), ArrowUp: moveBy(-1) });

  return (
    <div className="flex w-[42%] max-w-xl shrink-0 flex-col border-r">
      <div className={clsx(COLUMNS, 'caption h-8 shrink-0 border-b pr-3 pl-6')}>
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
      <PickList
        label="Cases"
        items={rows}
        current={current}
        rowHeight={44}
        className="min-h-0 flex-1"
        onSelect={({ id }) => update({ case: id, new: undefined })}
      >
        {({ id, prompt, stats, findings }) => (
          <span className={clsx(COLUMNS, 'flex-1 pl-3')}>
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
          </span>
        )}
      </PickList>
    </div>
  );
}
