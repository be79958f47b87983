import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect } from 'vitest';
import type { Outcome } from '#shared/causes';
import type { ScoreTable } from '#shared/statistics/standings';
import type { TableTrial } from '#shared/statistics/trial-list';

export type ListedTable = Omit<ScoreTable, 'trials'> & { trials: TableTrial[] };

function readResultsFixture(name: string) {
  return readFileSync(new URL(`../../fixtures/results/${name}`, import.meta.url), 'utf8');
}

export function fiveModels(): ListedTable {
  const rows = parse<Record<'model' | 'domain' | 'case' | 'run' | 'passed', string>>(
    readResultsFixture('five-models.csv'),
    { columns: true },
  );
  const names = [...new Set(rows.map((row) => row.model))];
  const domainOf = new Map(rows.map((row) => [row.case, row.domain]));
  const ids = [...domainOf.keys()];
  return {
    contestants: names.map((name) => ({ name })),
    cases: [...domainOf.values()].map((domain) => ({ domain, group: null })),
    trials: rows.map((row) => ({
      contestant: names.indexOf(row.model),
      case: ids.indexOf(row.case),
      run: Number(row.run),
      outcome: row.passed === 'true' ? 'pass' : 'fail',
    })),
  };
}

export function casesIn(domain: string, count: number, group: string | null = null): ScoreTable['cases'] {
  return Array.from({ length: count }, () => ({ domain, group }));
}

const OUTCOMES: Record<string, Outcome> = { P: 'pass', F: 'fail', U: 'unmeasured' };

/** Each contestant has a string for each run, with a letter for each case: Pass, Fail, Unmeasured, or - for no trial. */
export function tableOf(cases: ScoreTable['cases'], runsByName: Record<string, string[]>): ListedTable {
  return {
    contestants: Object.keys(runsByName).map((name) => ({ name })),
    cases,
    trials: Object.values(runsByName).flatMap((runs, contestant) =>
      runs.flatMap((letters, run) =>
        letters.split('').flatMap((letter, index) => {
          const outcome = OUTCOMES[letter];
          return outcome ? [{ contestant, case: index, run: run + 1, outcome }] : [];
        }),
      ),
    ),
  };
}

export function fiveModelsReference() {
  return JSON.parse(readResultsFixture('five-models.expected.json'), (_key, value: unknown) =>
    // Significant digits, so that a p-value of 1e-9 is held as closely as a score.
    typeof value === 'number' ? expect.closeTo(value, 9 - Math.floor(Math.log10(Math.abs(value) || 1))) : value,
  );
}
