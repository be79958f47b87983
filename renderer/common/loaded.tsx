import type { ReactNode } from 'react';
import { Boundary } from './boundary.tsx';
import { ErrorNotice } from './notice.tsx';

interface Props<Data> {
  query: { data: Data | undefined; error: { message: string } | null };
  children: (data: Data) => ReactNode;
}

/** A query's data, or its error. Waits are too short here for a spinner to be more than a flicker. */
export function Loaded<Data>(props: Props<Data>): ReactNode {
  return (
    <Boundary>
      <Content {...props} />
    </Boundary>
  );
}

function Content<Data>({ query, children }: Props<Data>): ReactNode {
  return query.data === undefined ? <ErrorNotice error={query.error} className="m-6 h-fit" /> : children(query.data);
}
