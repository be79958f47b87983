import type { ReactNode } from 'react';
import { Boundary } from './boundary.tsx';
import { ErrorNotice } from './notice.tsx';

interface Props<Data> {
  query: { data: Data | undefined; error: { message: string } | null };
  children: (data: Data) => ReactNode;
}

/** A query's data, or its error. Only a wait that is long enough to notice is announced. */
export function Loaded<Data>(props: Props<Data>): ReactNode {
  return (
    <Boundary>
      <Content {...props} />
    </Boundary>
  );
}

function Content<Data>({ query, children }: Props<Data>): ReactNode {
  return query.data === undefined ? <NotYet error={query.error} /> : children(query.data);
}

/** What stands in for data that has not come. */
export function NotYet({ error }: { error: { message: string } | null }): ReactNode {
  if (error) return <ErrorNotice error={error} className="m-6 h-fit" />;
  return <output className="m-auto block animate-late p-6 text-center text-muted">Loading…</output>;
}
