import { groupBy } from '../collections.ts';
import type { TrialList } from './trial-list.ts';

export interface ScoreTable {
  contestants: { name: string }[];
  /** A group's name is unique across suites. */
  cases: { domain: string; group: string | null }[];
  trials: TrialList;
}

/** A record gives domain weights. A domain that it leaves out weighs 1. */
export type Weighting = 'equal' | 'pooled' | Record<string, number>;

/** Where a case sits. A unit is one piece of evidence: a group, or a case outside any group. */
export interface Place {
  case: number;
  domain: number;
  unit: number;
}

export interface Layout {
  domains: { name: string; cases: number; units: number }[];
  /** Ordered by domain and then by unit, so that one pass can sum both. */
  places: Place[];
}

/** One contestant's trials, counted by case index. */
export interface Tally {
  passed: Uint32Array;
  measured: Uint32Array;
  unmeasured: Uint32Array;
}

export function layOut(cases: ScoreTable['cases']): Layout {
  const layout: Layout = { domains: [], places: [] };
  let unit = 0;
  const groupOf = (index: number): string | null => cases[index]?.group ?? null;
  for (const [name, members] of groupBy(cases.keys(), (index) => cases[index]?.domain ?? '')) {
    const [domain, firstUnit] = [layout.domains.length, unit];
    for (const [group, together] of groupBy(members, groupOf)) {
      for (const index of together) layout.places.push({ case: index, domain, unit: group === null ? unit++ : unit });
      if (group !== null) unit++;
    }
    layout.domains.push({ name, cases: members.length, units: unit - firstUnit });
  }
  return layout;
}

export function tallyTrials(table: ScoreTable): (Tally & { name: string })[] {
  const zeros = (): Uint32Array => new Uint32Array(table.cases.length);
  const tallies = table.contestants.map(({ name }) => ({
    name,
    passed: zeros(),
    measured: zeros(),
    unmeasured: zeros(),
  }));
  table.trials.forEach((trial) => {
    const tally = tallies[trial.contestant];
    if (!tally || trial.case >= table.cases.length) {
      throw new RangeError(`The score table has no contestant ${trial.contestant} or no case ${trial.case}.`);
    }
    const counts = trial.outcome === 'unmeasured' ? tally.unmeasured : tally.measured;
    counts[trial.case] = (counts[trial.case] ?? 0) + 1;
    if (trial.outcome === 'pass') tally.passed[trial.case] = (tally.passed[trial.case] ?? 0) + 1;
  });
  return tallies;
}

export function tallyPair(table: ScoreTable, a: string, b: string): [Tally, Tally] {
  const tallies = tallyTrials(table);
  const named = (name: string): Tally => {
    const tally = tallies.find((candidate) => candidate.name === name);
    if (!tally) throw new RangeError(`The score table has no contestant named ${name}.`);
    return tally;
  };
  return [named(a), named(b)];
}
