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
  if (query.data !== undefined) return children(query.data);
  if (query.error) return <ErrorNotice error={query.error} className="m-6 h-fit" />;
  return <output className="m-auto block animate-late p-6 text-center text-muted">Loading…</output>;
}
