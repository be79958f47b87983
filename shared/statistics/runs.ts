import { sampleStandardDeviation } from 'simple-statistics';
import { StrataBuilder, type Stratum } from './strata.ts';
import type { Layout, ScoreTable } from './table.ts';

export interface Range {
  low: number;
  high: number;
}

export interface RunEvidence {
  strata: Stratum[];
  /** Unmeasured trials included. */
  trials: number;
}

/** For each contestant, the evidence of each run alone, by run number. */
export function splitByRun(table: ScoreTable, layout: Layout): Map<number, RunEvidence>[] {
  // Chaining each case's trials lets them be visited in the layout's order without sorting.
  const latest = new Int32Array(table.cases.length).fill(-1);
  const previous = new Int32Array(table.trials.length);
  table.trials.forEach((trial, index) => {
    previous[index] = latest[trial.case] ?? -1;
    latest[trial.case] = index;
  });

  const open = table.contestants.map(() => new Map<number, { builder: StrataBuilder; trials: number }>());
  for (const place of layout.places) {
    for (let index = latest[place.case] ?? -1; index >= 0; index = previous[index] ?? -1) {
      const trial = table.trials.at(index);
      const runs = trial && open[trial.contestant];
      if (!runs) continue;
      let run = runs.get(trial.run);
      if (!run) runs.set(trial.run, (run = { builder: new StrataBuilder('equal'), trials: 0 }));
      run.trials++;
      if (trial.outcome !== 'unmeasured') run.builder.add(place, trial.outcome === 'pass' ? 1 : 0, 1);
    }
  }
  return open.map(
    (runs) => new Map([...runs].map(([run, { builder, trials }]) => [run, { strata: builder.finish(), trials }])),
  );
}

/** The sample standard deviation needs two scores, and the range one. */
export function spreadOf(scores: (number | null)[]): { stdev: number | null; range: Range | null } {
  const known = scores.filter((score) => score !== null).sort((x, y) => x - y);
  const low = known[0];
  const high = known.at(-1);
  return {
    stdev: known.length > 1 ? sampleStandardDeviation(known) : null,
    range: low === undefined || high === undefined ? null : { low, high },
  };
}
