import { type Estimate, estimateScore } from './interval.ts';
import { StrataBuilder } from './strata.ts';
import { layOut } from './table.ts';

export interface Scenario {
  /** The mean over its trials, from 0 to 100. */
  score: number;
  difficulty: number;
  group: string | null;
}

/** The mean weighted by difficulty, from 0 to 1. The scenario is the unit of uncertainty, so repeats never narrow it. */
export function estimateKpi(scenarios: readonly Scenario[]): Estimate {
  const builder = new StrataBuilder('pooled');
  for (const place of layOut(scenarios.map(({ group }) => ({ domain: '', group }))).places) {
    const scenario = scenarios[place.case];
    if (scenario) builder.add(place, scenario.score / 100, scenario.difficulty);
  }
  return estimateScore(builder.finish());
}
