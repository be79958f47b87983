import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import type { Bakeoff } from '#shared/bakeoff';
import { sumBy } from '#shared/collections';
import type { Owner } from '#shared/triage';
import type { QueueRow, TrialFilter } from '#shared/trial';
import { api, client, STILL } from '../api.ts';
import { type Group, type Grouping, groupsOf } from './groups.ts';
import type { Tagging } from './outbox.ts';

export interface Queue {
  groups: Group[];
  /** Every row, in the order of the groups. */
  rows: QueueRow[];
  ownerOf: (row: QueueRow) => Owner | null;
  /** Failures that a live run has recorded since the queue was read. */
  arrived: number;
  reload: () => void;
  /** A very long queue comes in parts, and this is not its last. */
  hasMore: boolean;
  /** These rows are the last filter's, shown while the new ones are read. */
  isOutdated: boolean;
}

/** Tagging never moves or removes a row, and nor does a live run, so the place in the queue is never lost. */
export function useQueue(
  bakeoff: Bakeoff,
  filter: TrialFilter,
  part: number,
  grouping: Grouping,
  pending: Tagging,
): { data: Queue | undefined; error: Error | null } {
  const failures = sumBy(bakeoff.contestants, ({ failed, unmeasured }) => failed + unmeasured);
  const { data, error, refetch, isPlaceholderData } = useQuery({
    ...STILL,
    queryKey: ['queue', bakeoff.id, filter, part, bakeoff.state === 'running' || failures],
    queryFn: async () => ({ ...(await client.triage.queue.query({ bakeoff: bakeoff.id, filter, part })), failures }),
    staleTime: Infinity,
    gcTime: 0,
    structuralSharing: false,
    placeholderData: keepPreviousData,
  });
  const { data: saved } = useQuery(
    api.triage.owners.queryOptions({ bakeoff: bakeoff.id, since: data?.since ?? 0 }, { enabled: !!data }),
  );
  const ordered = useMemo(() => {
    const groups = groupsOf(data?.rows ?? [], grouping);
    return { groups, rows: groups.flatMap(({ rows }) => rows) };
  }, [data, grouping]);

  const owners = new Map(saved);
  for (const { trials, tag } of pending) for (const id of trials) owners.set(id, tag?.owner ?? null);
  const ownerOf = ({ id, tagged }: QueueRow): Owner | null => (owners.has(id) ? (owners.get(id) ?? null) : tagged);
  return {
    data: data && {
      ...ordered,
      ownerOf,
      hasMore: data.hasMore,
      isOutdated: isPlaceholderData,
      arrived: failures - data.failures,
      reload: () => void refetch(),
    },
    error,
  };
}
