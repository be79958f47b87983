import { useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { type Bakeoff, completion } from '#shared/bakeoff';
import { formatCount, formatDate } from '#shared/format';
import { api } from '../api.ts';
import { StateBadges } from '../bakeoff/state-badges.tsx';
import { bakeoffHref } from '../common/addresses.ts';
import { LinkButton } from '../common/button.tsx';
import { Loaded } from '../common/loaded.tsx';
import { PageBody, PageHeader } from '../common/page.tsx';
import { ImportButton } from '../exchange/import-button.tsx';
import { DemoButton, Welcome } from './welcome.tsx';

export function BakeoffsScreen(): ReactNode {
  const query = useQuery(api.bakeoffs.list.queryOptions());
  return (
    <Loaded query={query}>
      {(bakeoffs) =>
        bakeoffs.length === 0 ? (
          <Welcome />
        ) : (
          <>
            <PageHeader title="Bakeoffs">
              <ImportButton />
              <LinkButton href="/compare">Compare</LinkButton>
              <LinkButton href="/qualify">Qualify</LinkButton>
              <DemoButton />
              <LinkButton href="/new" variant="primary" icon={Plus}>
                New bakeoff
              </LinkButton>
            </PageHeader>
            <PageBody>
              <div className="card">
                <table className="data-table table-fixed">
                  <thead>
                    <tr>
                      <th>Name</th>
                      <th className="w-1/4">Contestants</th>
                      <th className="w-36 text-right">Trials</th>
                      <th className="w-40 text-right">Started</th>
                    </tr>
                  </thead>
                  <tbody>
                    {bakeoffs.map((bakeoff) => (
                      <Row key={bakeoff.id} bakeoff={bakeoff} />
                    ))}
                  </tbody>
                </table>
              </div>
            </PageBody>
          </>
        )
      }
    </Loaded>
  );
}

function Row({ bakeoff }: { bakeoff: Bakeoff }): ReactNode {
  const { done, total } = completion(bakeoff);
  return (
    <tr className="relative hover:bg-panel">
      <td>
        <div className="flex items-center gap-2">
          <Link href={bakeoffHref(bakeoff.id)} className="truncate font-medium after:absolute after:inset-0">
            {bakeoff.name}
          </Link>
          <StateBadges bakeoff={bakeoff} />
        </div>
        <div className="truncate text-xs text-muted">{bakeoff.suites.map(({ name }) => name).join(', ')}</div>
      </td>
      <td>
        <div>{formatCount(bakeoff.contestants.length)}</div>
        <div className="truncate text-xs text-muted">{bakeoff.contestants.map(({ name }) => name).join(', ')}</div>
      </td>
      <td className="text-right">
        {formatCount(done)}
        {done < total && <span className="text-muted"> of {formatCount(total)}</span>}
      </td>
      <td className="text-right text-muted normal-nums">{formatDate(bakeoff.createdAt)}</td>
    </tr>
  );
}
