import { parse } from 'node:path';
import { causeSchema, type Outcome, outcomeOf } from '#shared/causes';
import { formatCount, shorten } from '#shared/format';
import { listBriefly } from '#shared/statistics/wording';
import { InputError } from '../../errors.ts';
import { forEachCsvRow } from './csv-rows.ts';
import type { ImportJob } from './import-job.ts';
import { type OutsideTrial, saveOutsideResults } from './outside-results.ts';

const HEADINGS = {
  model: ['model', 'contestant'],
  domain: ['domain'],
  case: ['case'],
  run: ['run'],
  passed: ['passed', 'outcome'],
  group: ['group'],
  cause: ['cause'],
};
type Column = keyof typeof HEADINGS;
const REQUIRED: Column[] = ['model', 'domain', 'case', 'run', 'passed'];

const MOST = { model: 200, domain: 200, case: 100_000 };
const MOST_RUNS = 1000;
const LONGEST_NAME = 500;

// Spreadsheets save TRUE and FALSE in the language that they run in.
const SPELLINGS: [Outcome, RegExp][] = [
  ['pass', /^(1([.,]0+)?|true|t|yes|y|pass|passed|wahr|vrai|verdadero|verdadeiro|vero|waar)$/i],
  ['fail', /^(0([.,]0+)?|false|f|no|n|fail|failed|falsch|faux|falso|onwaar)$/i],
  ['unmeasured', /^unmeasured$/i],
];

/** The files become one bakeoff, so a file for each model or each run works too. */
export function readResultsCsv(paths: string[], job: ImportJob): void {
  saveOutsideResults(job, listBriefly(paths.map((path) => parse(path).name)), (add) =>
    forEachCsvTrial(paths, (trial, fraction) => {
      add(trial);
      job.progress('Reading', fraction);
    }),
  );
}

export function forEachCsvTrial(paths: string[], visit: (trial: OutsideTrial, fraction: number) => void): void {
  const reader = new RowReader(paths);
  for (const [file, path] of paths.entries()) {
    let rows = 0;
    forEachCsvRow(path, { headings: HEADINGS, required: REQUIRED }, (cell, line, fraction) => {
      rows++;
      visit(reader.read(cell, file, line), (file + fraction) / paths.length);
    });
    if (rows === 0) throw new InputError(`${path} has a header but no results. Add a row for each trial.`);
  }
}

interface Name {
  text: string;
  index: number;
  firstAt: string;
  group?: string;
  /** A case's rows so far, by model and run. A row is one number, since a million strings would fill the memory. */
  rows?: Map<number, number>;
}

/** Checks each row against those before it. */
class RowReader {
  private readonly names = {
    model: new Map<string, Name>(),
    domain: new Map<string, Name>(),
    case: new Map<string, Name>(),
  };

  constructor(private readonly paths: readonly string[]) {}

  read(cell: (column: Column) => string, file: number, line: number): OutsideTrial {
    const row = line * this.paths.length + file;
    const at = this.describe(row);
    const model = this.name('model', cell('model'), at);
    const domain = this.name('domain', cell('domain'), at);
    const named = this.name('case', cell('case'), at, domain.index);
    const run = runOf(cell('run'), at);
    const outcome = SPELLINGS.find(([, spelling]) => spelling.test(cell('passed')))?.[0];
    if (!outcome) {
      throw new InputError(
        `${at}: passed is ${quote(cell('passed'))}. Use true or false, or unmeasured where the model had no fair try.`,
      );
    }

    const place = model.index * MOST_RUNS + run - 1;
    const earlier = (named.rows ??= new Map<number, number>()).get(place);
    if (earlier) {
      throw new InputError(
        `${at}: duplicate row. Run ${run} of ${quote(model.text)} on ${quote(named.text)} is also at ${this.describe(earlier)}. Remove one, or give it another run.`,
      );
    }
    named.rows.set(place, row);

    named.group ??= cell('group');
    if (named.group !== cell('group')) {
      throw new InputError(`${at}: the case ${quote(named.text)} has another group at ${named.firstAt}. Give it one.`);
    }
    const given = causeSchema.options.find((cause) => cause === cell('cause'));
    const cause = given && outcomeOf(given) === outcome ? given : null;
    const summary = outcome === 'pass' || cause ? '' : cell('cause');
    return {
      contestant: model.text,
      domain: domain.text,
      case: named.text,
      group: named.group || null,
      run,
      verdict: { outcome, cause, summary },
    };
  }

  private describe(row: number): string {
    return `${this.paths[row % this.paths.length]}:${Math.floor(row / this.paths.length)}`;
  }

  /** Two spellings of one name would split its results without a sign, so they are refused. */
  private name(column: keyof typeof MOST, text: string, at: string, scope = 0): Name {
    if (!text) throw new InputError(`${at}: ${column} is empty. Fill it in, or remove the row.`);
    if (text.length > LONGEST_NAME)
      throw new InputError(`${at}: ${column} is over ${LONGEST_NAME} characters. Use a shorter name.`);
    if (/\p{Cc}/u.test(text))
      throw new InputError(`${at}: ${column} holds a line break, a tab or another control character. Remove it.`);
    const names = this.names[column];
    const key = `${scope} ${text.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').replace(/\.$/, '')}`;
    const known = names.get(key) ?? { text, index: names.size, firstAt: at };
    if (known.text !== text)
      throw new InputError(
        `${at}: the ${column} ${quote(text)} is spelt ${quote(known.text)} at ${known.firstAt}. Spell it one way.`,
      );
    if (known.index >= MOST[column])
      throw new InputError(`${at}: this is over the limit of ${formatCount(MOST[column])} ${column}s. Split the file.`);
    names.set(key, known);
    return known;
  }
}

function runOf(text: string, at: string): number {
  // Not three zeros, since 1.000 is a thousand in much of the world.
  const run = Number(/^(\d+)(?:[.,]00?)?(?:e\+0+)?$/i.exec(text)?.[1]);
  if (run >= 1 && run <= MOST_RUNS) return run;
  throw new InputError(`${at}: run is ${quote(text)}. Use a whole number from 1 to ${MOST_RUNS}.`);
}

function quote(text: string): string {
  return text ? `"${shorten(text, 80)}"` : 'empty';
}
