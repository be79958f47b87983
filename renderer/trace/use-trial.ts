import {
  keepPreviousData,
  queryOptions,
  useQuery,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { Trial } from '#shared/trial';
import { api, client, queryClient, STILL } from '../api.ts';

export type ShownTrial = Awaited<ReturnType<typeof client.triage.trial.query>> & Pick<Trial, 'trace'>;

/** Long enough to step back a few trials, and short enough that an hour's triage does not hold every trace. */
const KEPT_MS = 60_000;

/** A trace never changes, so a tag or a rescore fetches only what stands beside it. */
function trialQuery(bakeoff: string, id: number): UseQueryOptions<ShownTrial, Error, ShownTrial, (string | number)[]> {
  return queryOptions({
    queryKey: ['shown trial', id],
    gcTime: KEPT_MS,
    async queryFn(): Promise<ShownTrial> {
      const [trial, trace] = await Promise.all([
        client.triage.trial.query({ bakeoff, id }),
        queryClient.ensureQueryData(api.triage.trace.queryOptions({ id }, { ...STILL, gcTime: KEPT_MS })),
      ]);
      return { ...trial, trace };
    },
  });
}

export function useTrial(bakeoff: string, id: number): UseQueryResult<ShownTrial> {
  return useQuery({ ...trialQuery(bakeoff, id), placeholderData: keepPreviousData });
}

export function prefetchTrial(bakeoff: string, id: number): void {
  const query = trialQuery(bakeoff, id);
  if (!queryClient.getQueryData(query.queryKey)) void queryClient.prefetchQuery(query);
}
