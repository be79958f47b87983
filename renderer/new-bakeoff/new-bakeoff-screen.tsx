import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useSearchParams } from 'wouter';
import { api, STILL } from '../api.ts';
import { Loaded } from '../common/loaded.tsx';
import { BakeoffForm } from './bakeoff-form.tsx';
import { prefilled } from './prefilled.ts';

/** `?into=ID` starts from that bakeoff and adds to it. */
export function NewBakeoffScreen(): ReactNode {
  const [params] = useSearchParams();
  const into = params.get('into');
  return into ? (
    <Extension into={into} params={params} />
  ) : (
    <BakeoffForm initial={{ file: prefilled({ runs: 3, contestants: [], suites: [] }, params) }} />
  );
}

function Extension({ into, params }: { into: string; params: URLSearchParams }): ReactNode {
  const query = useQuery(api.files.formOf.queryOptions({ id: into }, { ...STILL, gcTime: 0 }));
  return (
    <Loaded query={query}>
      {(form) => <BakeoffForm initial={{ ...form, file: prefilled(form.file, params) }} into={into} />}
    </Loaded>
  );
}
