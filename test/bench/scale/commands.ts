import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { stringify } from 'yaml';
import { lightsSuite } from '#test/support/lights';
import { inFreshFolder, measure, type Usage } from '../peers/measure.ts';
import type { Subject } from './data.ts';
import { BAKEOFF } from './engine.ts';
import type { Figures } from './figures.ts';

/** Output goes to a file, since a million trials are more than a string can hold. */
async function time(home: string, command: string[], output = '/dev/null') {
  const quiet = ['sh', '-c', 'exec "$@" > "$0"', output, ...command];
  return (await measure(home, quiet, { BAKEOFF_HOME: home })).usage;
}

async function quickest(rounds: number, home: string, command: string[]) {
  const usages: Usage[] = [];
  for (let round = 0; round < rounds; round++) usages.push(await time(home, command));
  return usages.sort((x, y) => x.wallMs - y.wallMs)[0]!;
}

export function timeStartUp(): Promise<Figures> {
  return inFreshFolder(async (home) => {
    const contestants = [{ name: 'alder', simulated: 'alder' }];
    writeFileSync(join(home, 'lights.yaml'), stringify(lightsSuite(1)));
    writeFileSync(join(home, 'one.yaml'), stringify({ runs: 1, contestants, suites: ['./lights.yaml'] }));
    const [run, demo] = [
      await quickest(2, home, [...BAKEOFF, 'run', 'one.yaml']),
      await time(home, [...BAKEOFF, 'demo']),
    ];
    const bare = await quickest(7, home, [process.execPath, '-e', '0']);
    const list = await quickest(7, home, [...BAKEOFF, 'list']);
    return {
      'node -e 0': bare,
      list,
      'list, in bare Node starts': list.wallMs / bare.wallMs,
      'tasks list': await quickest(2, home, [...BAKEOFF, 'tasks', 'list']),
      'run, one trial': run,
      demo,
    };
  });
}

/** Answers are of about one size whatever the bakeoff's. Listings print every trial. */
export async function timeCommands({ home, id, a, b, failure }: Subject, kind: 'answers' | 'listings') {
  const commands = {
    answers: {
      list: ['list'],
      report: ['report', id],
      'report --format html': ['report', id, '--format', 'html'],
      compare: ['compare', a, b],
      show: ['show', String(failure)],
      'trials --case': ['trials', id, '--case', 'room-0', '--suite', 'domain-1'],
    },
    listings: {
      trials: ['trials', id],
      'trials --format jsonl': ['trials', id, '--format', 'jsonl'],
      logs: ['logs', id],
    },
  }[kind];
  const usages: Record<string, Usage> = {};
  for (const [label, args] of Object.entries(commands)) usages[label] = await time(home, [...BAKEOFF, ...args]);
  return withPeak(usages);
}

/** Takes the bakeoff to another data folder, as a bundle and as CSV, so that its own is not changed. */
export function timeTransfers({ home, id }: Subject) {
  return inFreshFolder(async (other) => {
    const [bundle, csv] = [join(other, 'whole.bakeoff'), join(other, 'outcomes.csv')];
    const listing = await time(home, [...BAKEOFF, 'trials', id, '--format', 'csv'], csv);
    // The whole listing is over the limit on a CSV file's size.
    await execa('cut', ['-d,', '-f3,5-8', csv], { stdout: { file: join(other, 'results.csv') } });
    return withPeak({
      'trials --format csv': listing,
      export: await time(home, [...BAKEOFF, 'export', id, '--out', bundle]),
      'import of a bundle': await time(other, [...BAKEOFF, 'import', bundle]),
      tag: await time(other, [...BAKEOFF, 'tag', '1', '--owner', 'model']),
      delete: await time(other, [...BAKEOFF, 'delete', id, '--yes']),
      'import of CSV': await time(other, [...BAKEOFF, 'import', 'results.csv']),
    });
  });
}

function withPeak(usages: Record<string, Usage>): Figures {
  return { ...usages, 'Peak memory, MiB': Math.max(...Object.values(usages).map(({ peakMiB }) => peakMiB)) };
}
