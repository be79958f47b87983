import { MutationCache, QueryClient } from '@tanstack/react-query';
import { createTRPCClient, httpLink, httpSubscriptionLink, splitLink } from '@trpc/client';
import { createTRPCOptionsProxy } from '@trpc/tanstack-react-query';
import { create } from 'zustand';
import type { AppRouter } from '#api/router';

/** Options for a query that the database does not affect, or that is too slow to repeat on every change. */
export const STILL = { meta: { isStill: true }, staleTime: 5000 };

export const useConnection = create(() => ({ isLost: false }));

export const queryClient = new QueryClient({
  defaultOptions: {
    // Loopback works with no network, and the event stream says when to ask again.
    queries: { retry: false, staleTime: Infinity, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
  mutationCache: new MutationCache({ onSettled: () => void refresh() }),
});

export const client = createTRPCClient<AppRouter>({
  links: [
    splitLink({
      condition: ({ type }) => type === 'subscription',
      true: httpSubscriptionLink({ url: '/api' }),
      false: httpLink({ url: '/api', methodOverride: 'POST' }),
    }),
  ],
});

export const api = createTRPCOptionsProxy<AppRouter>({ client, queryClient });

export function followChanges(): void {
  client.changes.subscribe(undefined, {
    onData() {
      useConnection.setState({ isLost: false });
      void refresh();
    },
    onError: () => useConnection.setState({ isLost: true }),
    onConnectionStateChange: ({ error }) => error && useConnection.setState({ isLost: true }),
  });
}

let wanted = 0;
let isRefreshing = false;

/** One refresh at a time, and always one after the last change, so that slow queries never pile up or end stale. */
async function refresh(): Promise<void> {
  wanted++;
  if (isRefreshing) return;
  isRefreshing = true;
  for (let served = 0; served !== wanted;) {
    served = wanted;
    await queryClient.invalidateQueries({ predicate: ({ meta }) => !meta?.isStill });
  }
  isRefreshing = false;
}
