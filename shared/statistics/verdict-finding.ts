import { formatPercent } from '../format.ts';
import { namesOf, type Finding } from './finding.ts';
import { findPair, separatedFrom } from './ranks.ts';
import type { ContestantStanding, Standings } from './standings.ts';
import { formatPoints, listBriefly } from './wording.ts';

/** Which model, and how sure? `ranked` is in order of score. */
export function verdictFinding({ contestants, pairs }: Standings, ranked: ContestantStanding[]): Finding {
  const say = (sentence: string, about: ContestantStanding[]): Finding => ({
    kind: 'verdict',
    sentence,
    filter: about.length > 0 ? { contestants: namesOf(about) } : {},
  });

  const [first, second] = ranked;
  if (!first) {
    const started = contestants.some(({ measured, unmeasured }) => measured + unmeasured > 0);
    return say(started ? 'No contestant has enough measured trials to be ranked.' : 'There are no results yet.', []);
  }
  if (!second) {
    const alone = contestants.length > 1 ? 'no other contestant can be ranked' : 'has no rival to be compared with';
    return say(`${first.name} scores ${scoreWithInterval(first)} and ${alone}.`, [first]);
  }

  const among = ranked.length < contestants.length ? ` of the ${ranked.length} ranked contestants` : '';
  const unbeaten = ranked.filter(({ rank }) => rank?.best === 1);
  const [leader] = unbeaten;
  if (!leader) return say('No clear winner: each contestant loses to another on the cases that the two share.', ranked);

  const beaten = unbeaten.map(({ name }) => separatedFrom(name, pairs).below);
  const rest = ranked.filter((contestant) => !unbeaten.includes(contestant));
  const behind = rest.filter(({ name }) => beaten.every((names) => names.includes(name)));
  if (unbeaten.length > 1) {
    const tied = listBriefly(unbeaten.map(nameWithScore));
    const ahead = behind.length > 0 ? `, and clearly ahead of ${listBriefly(namesOf(behind))}` : '';
    return say(`No clear winner: ${tied} are tied at the top${among}, within noise of each other${ahead}.`, unbeaten);
  }

  const close = rest.filter((contestant) => !behind.includes(contestant));
  if (close.length > 0) {
    const rivals = listBriefly(close.map(nameWithScore));
    return say(
      `No clear winner: only ${nameWithScore(leader)} is unbeaten, but it has not been shown to beat ${rivals}.`,
      [leader, ...close],
    );
  }

  const runnerUp = leader === first ? second : first;
  const pair = findPair(pairs, leader.name, runnerUp.name);
  // A separated pair's interval lies on one side of zero.
  const gap = (value: number | null | undefined): number => Math.abs(value ?? 0);
  const ends = [gap(pair?.low), gap(pair?.high)].sort((x, y) => x - y).map(formatPoints);
  const lead = `${formatPoints(gap(pair?.difference))} points ahead of ${runnerUp.name}`;
  const shared = pair?.differentCases ? ' on the cases they share' : '';
  return say(
    `${nameWithScore(leader)} is the clear winner${among}, ${lead}${shared} (95% interval ${ends.join(' to ')}).`,
    [leader, runnerUp],
  );
}

function nameWithScore({ name, headline }: ContestantStanding): string {
  return headline.score === null ? name : `${name} (${formatPercent(headline.score)})`;
}

function scoreWithInterval({ headline: { score, low, high } }: ContestantStanding): string {
  if (score === null) return 'nothing';
  return `${formatPercent(score)} (95% interval ${formatPercent(low)} to ${formatPercent(high)})`;
}
