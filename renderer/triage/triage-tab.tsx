import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Bakeoff } from '#shared/bakeoff';
import { sumBy } from '#shared/collections';
import { formatCount } from '#shared/format';
import { bakeoffHref, filterOf, useAddress } from '../common/addresses.ts';
import { Button } from '../common/button.tsx';
import { EmptyState } from '../common/empty-state.tsx';
import { Loaded } from '../common/loaded.tsx';
import { Meter } from '../common/meter.tsx';
import { ErrorNotice } from '../common/notice.tsx';
import { Toolbar } from '../common/page.tsx';
import { PartButtons, usePart } from '../common/parts.tsx';
import { useKeys } from '../common/use-keys.ts';
import { FilterSelect, TrialFilters } from '../trials/trial-filters.tsx';
import { groupings } from './groups.ts';
import { KeysHelp } from './keys-help.tsx';
import { QueueView } from './queue-view.tsx';
import { type Queue, useQueue } from './use-queue.ts';
import { useTagging } from './use-tagging.ts';

export function TriageTab({ bakeoff }: { bakeoff: Bakeoff }): ReactNode {
  const { params, update } = useAddress();
  const filter = filterOf(params);
  const grouping = groupings.find((each) => each === params.get('group')) ?? groupings[0];
  const part = usePart();
  const tagger = useTagging(bakeoff.id);
  const query = useQueue(bakeoff, filter, part, grouping, tagger.pending);
  useKeys({ g: () => update({ group: groupings[(groupings.indexOf(grouping) + 1) % groupings.length] }) });
  return (
    <>
      <Toolbar>
        <FilterSelect
          label="Group by"
          value={grouping}
          options={groupings.map((each) => [each, `By ${each}`])}
          onChange={(group) => update({ group })}
        />
        <TrialFilters
          bakeoff={bakeoff}
          filter={filter}
          offered={['contestant', 'domain', 'tag']}
          onChange={(changes) => update({ ...changes, part: undefined, trial: undefined, step: undefined })}
        />
        <div className="ml-auto flex items-center gap-2">
          <PartButtons hasMore={query.data?.hasMore ?? false} />
          {query.data && <Progress bakeoff={bakeoff} queue={query.data} />}
          <KeysHelp hasQueue />
        </div>
      </Toolbar>
      <ErrorNotice error={tagger.error} className="m-3" />
      <div className="flex min-h-0 flex-1">
        <Loaded query={query}>
          {(queue) =>
            queue.rows.length > 0 ? (
              <QueueView bakeoff={bakeoff} queue={queue} tagger={tagger} />
            ) : Object.keys(filter).length > 0 || part > 1 ? (
              <EmptyState title="No failure matches">
                <Link href={bakeoffHref(bakeoff.id, 'triage')} className="link">
                  Clear the filters
                </Link>
              </EmptyState>
            ) : (
              <EmptyState title="Nothing to triage">
                Failed and unmeasured trials come here, for you to say whether the model or the test was at fault.
              </EmptyState>
            )
          }
        </Loaded>
      </div>
    </>
  );
}

function Progress({
  bakeoff,
  queue: { rows, ownerOf, arrived, reload, hasMore },
}: {
  bakeoff: Bakeoff;
  queue: Queue;
}): ReactNode {
  const tagged = sumBy(rows, (row) => Number(ownerOf(row) !== null));
  return (
    <>
      {arrived > 0 && <Button onClick={reload}>Add {formatCount(arrived)} new</Button>}
      {rows.length > 0 && (
        <div className="space-y-1 text-xs">
          <output aria-label="Progress" className="block text-muted">
            {formatCount(tagged)} of {formatCount(rows.length)} tagged
          </output>
          <Meter label="Tagged" value={tagged} max={rows.length} />
        </div>
      )}
      {tagged > 0 && tagged === rows.length && !hasMore && (
        <Link href={bakeoffHref(bakeoff.id, 'results', { view: 'failures' })} className="link text-xs">
          Clean view
        </Link>
      )}
    </>
  );
}
