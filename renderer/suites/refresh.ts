import { api, queryClient } from '../api.ts';

/** Suite files are read by still queries, since the database says nothing of them. Call this after changing one. */
export function refreshSuites(): Promise<void> {
  return queryClient.invalidateQueries(api.suites.pathFilter());
}
