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
      void refreshAtEase();
    },
    onError: () => useConnection.setState({ isLost: true }),
    onConnectionStateChange: ({ error }) => error && useConnection.setState({ isLost: true }),
  });
}

const REST_PER_WORK = 3;
const LONGEST_REST_MS = 2000;

/** Runs `work` one at a time, and always once after the last call, so that slow queries never pile up or end stale. */
function inTurn(work: () => Promise<unknown>): () => Promise<void> {
  let [wanted, served] = [0, 0];
  let running: Promise<void> | undefined;
  const serve = async (): Promise<void> => {
    while (served !== wanted) {
      served = wanted;
      await work();
    }
    running = undefined;
  };
  return () => {
    wanted++;
    return (running ??= serve());
  };
}

const refresh = inTurn(() => queryClient.invalidateQueries({ predicate: ({ meta }) => !meta?.isStill }));

/** A run changes something several times a second, and shares the engine. The slower the answers, the rarer the asking. */
const refreshAtEase = inTurn(async () => {
  const start = performance.now();
  await refresh();
  const rest = Math.min(LONGEST_REST_MS, REST_PER_WORK * (performance.now() - start));
  await new Promise((resolve) => setTimeout(resolve, rest));
});
