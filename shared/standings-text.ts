import { formatPercent } from './format.ts';
import type { Estimate } from './statistics/interval.ts';
import type { ContestantStanding } from './statistics/standings.ts';

/** "1", or "1–3" for a tie. */
export function formatRank({ rank }: Pick<ContestantStanding, 'rank'>): string {
  if (!rank) return '–';
  return rank.best === rank.worst ? String(rank.best) : `${rank.best}–${rank.worst}`;
}

export function formatScore(score: number | null | undefined): string {
  return score == null ? '–' : formatPercent(score);
}

/** In whole points, rounded outwards. */
export function formatInterval({ low, high }: Estimate): string {
  return low === null || high === null ? '' : `${Math.floor(low * 100 + 1e-9)}–${Math.ceil(high * 100 - 1e-9)}`;
}

/** Best first, with the unranked last. */
export function inStandingOrder<Standing extends ContestantStanding>(contestants: readonly Standing[]): Standing[] {
  const key = ({ rank, headline }: Standing): number => (rank ? 2 : 0) + (headline.score ?? -1);
  return contestants.toSorted((a, b) => key(b) - key(a));
}
