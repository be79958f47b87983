import { formatList, plural } from '../format.ts';
import type { Standings, Weighting } from '../statistics/standings.ts';

/** A phrase. */
export function describeWeighting(weighting: Weighting): string {
  if (weighting === 'equal') return 'every domain counts equally';
  if (weighting === 'pooled') return 'every measured trial counts equally';
  const weights = Object.entries(weighting).map(([domain, weight]) => `${domain} weighs ${weight}`);
  return formatList([...weights, 'any other domain weighs 1']);
}

/** How the figures were reached, in sentences. */
export function describeMethod({ weighting, runNumbers }: Standings): string[] {
  return [
    `A case's score is the mean of its measured trials over ${plural(runNumbers.length, 'run')}, and a domain's is the mean of its cases. In the headline score, ${describeWeighting(weighting)}.`,
    'Intervals are 95% adjusted Wald intervals (Price and Bonett) over cases, so repeats never count as new evidence. Cases in one group count as one.',
    "Two contestants are compared case by case, on the cases measured for both. Their gap is beyond noise if p is under 0.05 after Holm's correction across all pairs. A rank is a range where it is not.",
    'A trial is unmeasured if the model never had a fair try, as when its server was down. Such trials are left out of the score, and a contestant is not ranked if they carry over 10% of it.',
  ];
}
