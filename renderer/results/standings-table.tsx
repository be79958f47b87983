import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Bakeoff } from '#shared/bakeoff';
import { formatInterval, formatRank, formatScore, inStandingOrder } from '#shared/standings-text';
import type { Estimate } from '#shared/statistics/interval';
import type { Standings } from '#shared/statistics/standings';
import { trialsHref } from '../common/addresses.ts';
import { ContestantName } from '../common/contestant-name.tsx';

export function StandingsTable({ bakeoff, standings }: { bakeoff: Bakeoff; standings: Standings }): ReactNode {
  return (
    <div className="card overflow-x-auto">
      <table className="data-table">
        <thead>
          <tr>
            <th>Rank</th>
            <th>Contestant</th>
            {['Equal-weighted', 'Pooled', ...standings.domains.map(({ name }) => name), 'Unmeasured'].map(
              (heading, index) => (
                <th key={index} className="text-right">
                  {heading}
                </th>
              ),
            )}
          </tr>
        </thead>
        <tbody>
          {inStandingOrder(standings.contestants).map((each) => {
            const contestant = [each.name];
            return (
              <tr key={each.name}>
                <td title={each.unrankedReason ?? undefined}>{formatRank(each)}</td>
                <th scope="row" className="max-w-64">
                  <ContestantName name={each.name} among={bakeoff.contestants} />
                </th>
                <ScoreCell estimate={each.equalWeighted} href={trialsHref(bakeoff.id, { contestant })} />
                <ScoreCell estimate={each.pooled} href={trialsHref(bakeoff.id, { contestant })} />
                {Object.entries(each.domains).map(([domain, estimate]) => (
                  <ScoreCell key={domain} estimate={estimate} href={trialsHref(bakeoff.id, { contestant, domain })} />
                ))}
                <td className="text-right">
                  <Link
                    href={trialsHref(bakeoff.id, { contestant, outcome: ['unmeasured'] })}
                    className="hover:underline"
                  >
                    {each.unmeasured}
                  </Link>
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

function ScoreCell({ estimate, href }: { estimate: Estimate; href: string }): ReactNode {
  return (
    <td className="text-right">
      <Link href={href} className="block hover:underline">
        {formatScore(estimate.score)}
        <span className="block text-xs text-muted">{formatInterval(estimate)}</span>
      </Link>
    </td>
  );
}
