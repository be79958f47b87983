import clsx from 'clsx';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Bakeoff } from '#shared/bakeoff';
import { formatCount } from '#shared/format';
import type { QueueRow } from '#shared/trial';
import { PickList } from '../common/pick-list.tsx';
import { TrialLabel } from '../common/trial-label.tsx';
import type { Group } from './groups.ts';
import { OwnerMark } from './owner-mark.tsx';
import type { Queue } from './use-queue.ts';

interface Props {
  bakeoff: Bakeoff;
  queue: Queue;

  group: Group | undefined;
  row: QueueRow | undefined;
  onSelect: (row: QueueRow | undefined) => void;
  className?: string;
}

/** Every group, with what is left in it, above the trials of the present one. */
export function QueueList({
  bakeoff,
  queue: { groups, ownerOf },

  group,
  row,
  onSelect,
  className,
}: Props): ReactNode {
  const rows = group?.rows ?? [];
  const leftIn = ({ rows: members }: Group): QueueRow[] => members.filter((each) => !ownerOf(each));
  return (
    <div className={clsx('flex w-[clamp(13.5rem,18vw,20rem)] shrink-0 flex-col border-r', className)}>
      <PickList
        label="Groups"
        className="max-h-[38%] shrink-0 border-b-2 bg-panel"
        rowHeight={26}
        items={groups}
        current={group ? groups.indexOf(group) : -1}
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
      </PickList>
      <PickList
        label="Queue"
        className="min-h-0 flex-1"
        rowHeight={40}
        items={rows}
        current={row ? rows.indexOf(row) : -1}
        onSelect={onSelect}
      >
        {(each) => (
          <>
            <OwnerMark tagged={ownerOf(each)} suggested={each.suggested} />
            <TrialLabel bakeoff={bakeoff} trial={each} isFaint={ownerOf(each) !== null} />
          </>
        )}
      </PickList>
    </div>
  );
}
