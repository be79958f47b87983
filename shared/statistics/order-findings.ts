import { formatPercent } from '../format.ts';
import { namesOf, type Finding } from './finding.ts';
import { estimateShare, type Estimate } from './interval.ts';
import { findPair, ROUNDING } from './ranks.ts';
import type { ContestantStanding, Standings } from './standings.ts';

type Rivals = [ContestantStanding, ContestantStanding];

/** Names the highest-placed two that swapped places. Unfinished runs are left out. */
export function orderChangedFindings(standings: Standings, ranked: ContestantStanding[]): Finding[] {
  for (const rivals of rivalsIn(ranked)) {
    const [x, y] = rivals;
    const signs = standings.runNumbers.map((_, run) =>
      x.runsComplete[run] && y.runsComplete[run] ? signOfGap(x.runs[run], y.runs[run]) : 0,
    );
    const [above, below] = [1, -1].map((sign) => standings.runNumbers[signs.indexOf(sign)]);
    if (above === undefined || below === undefined) continue;
    const sentence = `The order changed between runs: ${x.name} scored above ${y.name} in run ${above} and below it in run ${below}, so one run alone would mislead.`;
    return [{ kind: 'order-changed', sentence, filter: { contestants: namesOf(rivals) } }];
  }
  return [];
}

export function weightingFindings({ pairs }: Standings, ranked: ContestantStanding[]): Finding[] {
  for (const rivals of rivalsIn(ranked)) {
    const [x, y] = rivals;
    const equal = signOfGap(x.equalWeighted.score, y.equalWeighted.score);
    if (equal * signOfGap(x.pooled.score, y.pooled.score) >= 0) continue;
    const [byEqual, byPooled] = equal > 0 ? [x, y] : [y, x];
    const caveat = findPair(pairs, x.name, y.name)?.separated ? '' : ', though their headline gap is within noise';
    const sentence = `The weightings disagree: ${byEqual.name} scores above ${byPooled.name} when domains count equally and below it when trials are pooled${caveat}.`;
    return [{ kind: 'weightings-disagree', sentence, filter: { contestants: namesOf(rivals) } }];
  }
  return [];
}

export function consistencyFindings(ranked: ContestantStanding[]): Finding[] {
  const flipsOf = ({ consistency }: ContestantStanding): Estimate =>
    estimateShare(consistency.flippedCases, consistency.repeatedCases);
  const [top] = ranked;
  // A run that is under way has repeated too few cases to compare.
  const repeated = ranked.filter(({ runsComplete }) => runsComplete.filter(Boolean).length > 1);
  const [steadiest] = repeated.toSorted((x, y) => (x.consistency.flipShare ?? 1) - (y.consistency.flipShare ?? 1));
  if (!top || !steadiest || !repeated.includes(top)) return [];
  const fewest = flipsOf(steadiest);
  const tops = flipsOf(top);
  if (fewest.score === null || tops.score === null || fewest.score >= tops.score) return [];
  if (signOfGap(top.headline.score, steadiest.headline.score) === 0) return [];
  const caveat = fewest.high < tops.low ? '' : ', a gap within noise';
  const sentence = `The most consistent contestant is not the top scorer: ${steadiest.name} flips between pass and fail on ${formatPercent(fewest.score)} of cases and ${top.name} on ${formatPercent(tops.score)}${caveat}.`;
  return [{ kind: 'consistency', sentence, filter: { contestants: [steadiest.name, top.name] } }];
}

/** Every two contestants, those nearest the top first. */
function rivalsIn(ranked: ContestantStanding[]): Rivals[] {
  return ranked.flatMap((lower, place) => ranked.slice(0, place).map((higher): Rivals => [higher, lower]));
}

function signOfGap(x: number | null | undefined, y: number | null | undefined): number {
  return typeof x === 'number' && typeof y === 'number' && Math.abs(x - y) > ROUNDING ? Math.sign(x - y) : 0;
}
