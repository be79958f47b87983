import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Bakeoff } from '#shared/bakeoff';
import { plural } from '#shared/format';
import { acceptedTag } from '#shared/triage';
import { api } from '../api.ts';
import { bakeoffHref, filterOf, useAddress } from '../common/addresses.ts';
import { EmptyState } from '../common/empty-state.tsx';
import { ErrorNotice } from '../common/notice.tsx';
import { Toolbar } from '../common/page.tsx';
import { PartButtons, usePart } from '../common/parts.tsx';
import { TrialPanel } from '../trace/trial-panel.tsx';
import { KeysHelp } from '../triage/keys-help.tsx';
import { TagPanel } from '../triage/tag-panel.tsx';
import { useTagging } from '../triage/use-tagging.ts';
import { TrialFilters } from './trial-filters.tsx';
import { TrialList } from './trial-list.tsx';

/** A browser limits how tall a list can be, so the last of a million rows would be out of reach. */
const PART = 50_000;

export function TrialsTab({ bakeoff }: { bakeoff: Bakeoff }): ReactNode {
  const { params, update } = useAddress();
  const filter = filterOf(params);
  const selected = Number(params.get('trial')) || null;
  const first = PART * (usePart() - 1);
  const tagger = useTagging(bakeoff.id);
  const { data: count } = useQuery(
    api.trials.count.queryOptions({ bakeoff: bakeoff.id, filter }, { placeholderData: keepPreviousData }),
  );
  return (
    <>
      <Toolbar>
        <TrialFilters
          bakeoff={bakeoff}
          filter={filter}
          offered={['contestant', 'domain', 'outcome', 'cause']}
          onChange={(changes) => update({ ...changes, part: undefined, trial: undefined, step: undefined })}
        />
        <div className="ml-auto flex items-center gap-2">
          <output className="text-muted">{count !== undefined && plural(count, 'trial')}</output>
          <PartButtons hasMore={(count ?? 0) > first + PART} />
          <KeysHelp />
        </div>
      </Toolbar>
      <ErrorNotice error={tagger.error} className="m-3" />
      <div className="flex min-h-0 flex-1">
        {count === 0 && Object.keys(filter).length === 0 ? (
          <EmptyState title="No trial has finished yet">Each appears here as it finishes.</EmptyState>
        ) : count !== undefined && count <= first ? (
          <EmptyState title="No trial matches">
            <Link href={bakeoffHref(bakeoff.id, 'trials')} className="link">
              Clear the filters
            </Link>
          </EmptyState>
        ) : (
          <TrialList
            key={JSON.stringify([filter, first])}
            bakeoff={bakeoff}
            filter={filter}
            first={first}
            count={count ? Math.min(PART, count - first) : 0}
            selected={selected}
          />
        )}
        {selected && (
          <TrialPanel
            bakeoff={bakeoff}
            id={selected}
            onClose={() => update({ trial: undefined, step: undefined })}
            footer={(trial) => (
              <TagPanel
                trial={trial}
                onTag={(tag) => tagger.tag([{ trials: [trial.id], tag }])}
                onAccept={() =>
                  trial.suggestion && tagger.tag([{ trials: [trial.id], tag: acceptedTag(trial.suggestion) }])
                }
                onUndo={tagger.undo}
              />
            )}
          />
        )}
      </div>
    </>
  );
}
