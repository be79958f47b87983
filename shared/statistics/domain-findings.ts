import { formatPercent, plural } from '../format.ts';
import { namesOf, type Finding } from './finding.ts';
import { ROUNDING } from './ranks.ts';
import type { ContestantStanding, DomainStanding, Standings } from './standings.ts';
import { listBriefly } from './wording.ts';

/** Below this, a middling score's interval is wider than ±20 points. */
const FEWEST_TRUSTED_CASES = 20;
const SATURATED = 0.95;

/** Domains led by someone other than the top scorer, split by whether that lead is separated. */
export function domainLeaderFindings(
  { domains }: Standings,
  ranked: ContestantStanding[],
): { clear: Finding[]; withinNoise: Finding[] } {
  const clear: Finding[] = [];
  const withinNoise: Finding[] = [];
  const [top] = ranked;
  for (const { name: domain, leader } of domains) {
    const best = ranked.find(({ name }) => name === leader?.name)?.domains[domain]?.score ?? null;
    const tops = top?.domains[domain]?.score ?? null;
    if (!top || !leader || best === null || tops === null || leader.name === top.name) continue;
    const separated = leader.separatedFrom.includes(top.name);
    const scores = `${formatPercent(best)} to ${formatPercent(tops)}`;
    (separated ? clear : withinNoise).push({
      kind: 'domain-leader',
      sentence: separated
        ? `In ${domain}, ${leader.name} clearly beats the overall top scorer ${top.name}, ${scores}.`
        : `In ${domain}, ${leader.name} leads the overall top scorer ${top.name}, ${scores}, but within noise.`,
      filter: { contestants: [leader.name, top.name], domain },
    });
  }
  return { clear, withinNoise };
}

export function smallDomainFindings({ domains, contestants }: Standings): Finding[] {
  const small = domains
    .map(({ name, independentCases }) => {
      const measured = Math.max(0, ...contestants.map((contestant) => contestant.domains[name]?.cases ?? 0));
      return { name, size: Math.min(independentCases, measured), grouped: independentCases < measured };
    })
    .filter(({ size }) => size > 0 && size < FEWEST_TRUSTED_CASES)
    .sort((x, y) => x.size - y.size);
  if (small.length === 0) return [];
  const listed = listBriefly(
    small.map(({ name, size, grouped }) => `${name} (${plural(size, grouped ? 'independent case' : 'case')})`),
  );
  const sentence =
    small.length === 1
      ? `The domain ${listed} is too small to trust on its own.`
      : `The domains ${listed} are too small to trust on their own.`;
  return [{ kind: 'small-domain', sentence, filter: filterOn(small) }];
}

export function saturatedDomainFindings({ domains }: Standings, ranked: ContestantStanding[]): Finding[] {
  const isSaturated = ({ name, leader }: DomainStanding): boolean =>
    leader?.separatedFrom.length === 0 &&
    ranked.every((contestant) => (contestant.domains[name]?.score ?? 0) > SATURATED - ROUNDING);
  const saturated = ranked.length > 1 ? domains.filter(isSaturated) : [];
  if (saturated.length === 0) return [];
  const subject = `${listBriefly(namesOf(saturated))}, so ${saturated.length === 1 ? 'that domain is' : 'those domains are'}`;
  const sentence = `Every ranked contestant scores at least ${formatPercent(SATURATED, 0)} in ${subject} saturated and cannot tell them apart.`;
  return [{ kind: 'saturated-domain', sentence, filter: filterOn(saturated) }];
}

function filterOn([first, second]: { name: string }[]): Finding['filter'] {
  return first && !second ? { domain: first.name } : {};
}
