import { groupBy } from '../collections.ts';
import { formatCount, plural } from '../format.ts';
import { domainLeaderFindings, saturatedDomainFindings, smallDomainFindings } from './domain-findings.ts';
import { namesOf, type Finding } from './finding.ts';
import { consistencyFindings, orderChangedFindings, weightingFindings } from './order-findings.ts';
import { rankedInOrder, type Standings } from './standings.ts';
import { verdictFinding } from './verdict-finding.ts';
import { listBriefly } from './wording.ts';

export type { Finding };

/**
 * Plain sentences about the standings, most important first; the first is always the verdict.
 * `contexts` holds each contestant's context size in tokens, in the standings' order.
 */
export function findings(standings: Standings, contexts: readonly (number | null)[] = []): [Finding, ...Finding[]] {
  const ranked = rankedInOrder(standings.contestants);
  const domainLeaders = domainLeaderFindings(standings, ranked);
  return [
    verdictFinding(standings, ranked),
    ...unrankedFindings(standings),
    ...domainLeaders.clear,
    ...differentCasesFindings(standings, new Set(namesOf(ranked))),
    ...contextFindings(standings, contexts),
    ...orderChangedFindings(standings, ranked),
    ...weightingFindings(standings, ranked),
    ...smallDomainFindings(standings),
    ...saturatedDomainFindings(standings, ranked),
    ...domainLeaders.withinNoise,
    ...consistencyFindings(ranked),
  ];
}

/** A contestant that is only waiting for its turn is no finding. */
function unrankedFindings({ contestants }: Standings): Finding[] {
  const unranked = contestants.filter(({ rank, measured, unmeasured }) => !rank && measured + unmeasured > 0);
  return [...groupBy(unranked, ({ unrankedReason }) => unrankedReason)].map(([reason, alike]) => ({
    kind: 'unranked',
    sentence: `${listBriefly(namesOf(alike))} ${alike.length === 1 ? 'is' : 'are'} not ranked: ${reason}.`,
    filter: {
      contestants: namesOf(alike),
      ...(alike.every(({ unmeasured }) => unmeasured > 0) && { outcome: 'unmeasured' }),
    },
  }));
}

function differentCasesFindings({ pairs }: Standings, ranked: Set<string>): Finding[] {
  const uneven = pairs.filter(({ a, b, differentCases }) => differentCases && ranked.has(a) && ranked.has(b));
  const [fewest] = uneven.toSorted((x, y) => x.sharedCases - y.sharedCases);
  if (!fewest) return [];
  const sentence = `Contestants were measured on different cases, so each pair is compared only on those it shares: as few as ${plural(fewest.sharedCases, 'case')}, for ${fewest.a} and ${fewest.b}.`;
  return [{ kind: 'different-cases', sentence, filter: { contestants: [fewest.a, fewest.b] } }];
}

function contextFindings({ contestants }: Standings, contexts: readonly (number | null)[]): Finding[] {
  const known = contestants.flatMap(({ name }, index) => {
    const context = contexts[index];
    return context ? [{ name, context }] : [];
  });
  const largest = Math.max(0, ...known.map(({ context }) => context));
  const smaller = known.filter(({ context }) => context < largest).sort((x, y) => x.context - y.context);
  if (smaller.length === 0) return [];
  const listed = listBriefly(smaller.map(({ name, context }) => `${name} (${formatCount(context)})`));
  const sentence = `Contexts were unequal: ${listed} had less than the largest, ${formatCount(largest)} tokens.`;
  return [{ kind: 'unequal-contexts', sentence, filter: { contestants: namesOf(smaller) } }];
}
