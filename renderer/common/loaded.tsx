import type { ReactNode } from 'react';
import { ErrorNotice } from './notice.tsx';

interface Query<Data> {
  data: Data | undefined;
  error: { message: string } | null;
}

/** A query's data, or its error. Waits are too short here for a spinner to be more than a flicker. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: Query<Data>;
  children: (data: Data) => ReactNode;
}): ReactNode {
  return query.data === undefined ? <ErrorNotice error={query.error} className="m-6" /> : children(query.data);
}
