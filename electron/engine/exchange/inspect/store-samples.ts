import { basename } from 'node:path';
import { formatCount, formatList, plural, shorten } from '#shared/format';
import type { ImportedLog } from '#shared/imports';
import { InputError, messageOf } from '../../errors.ts';
import { validate } from '../../files/validate.ts';
import { saveContestant } from '../../store/contestants.ts';
import type { Draft } from '../../store/draft.ts';
import { insertTrial } from '../../store/trials.ts';
import type { ImportJob } from '../import/import-job.ts';
import { type Header, sampleSchema, timeOf } from './log-schema.ts';
import type { FoundLog, Placement } from './place-log.ts';
import { readLog } from './read-log.ts';
import { traceOf } from './sample-trace.ts';
import { judge } from './sample-verdict.ts';

/** Stores one log's samples as trials, one at a time. */
export function storeSamples(
  draft: Draft,
  bakeoffId: string,
  { path, header }: FoundLog,
  placement: Placement,
  job: ImportJob,
  progress: (fraction: number) => void,
): ImportedLog & { samples: number } {
  const file = basename(path);
  const note = (text: string): void => void job.notes.add(text);
  const metrics = metricsOf(header);
  const scorers = new Set([
    ...(header.eval.scorers ?? []).map(({ name }) => name),
    ...metrics.map((each) => each.scorer),
  ]);
  let scorer = job.settings.scorer ?? [...scorers][0] ?? null;
  let enter: ReturnType<typeof entrance> | undefined;
  let [runs, count, isCut] = [1, 0, false];
  const outcomes = new Map<string, string>();

  for (const part of readLog(path)) {
    isCut = 'isCut' in part;
    if (!('sample' in part)) continue;
    const at = `${path}, sample ${++count}`;
    const sample = sampleSchema.safeParse(part.sample).data ?? validate(sampleSchema, part.sample, () => at);
    for (const name of Object.keys(sample.scores ?? (sample.score && scorers.size === 0 ? { score: 0 } : {})))
      scorers.add(name);
    scorer ??= [...scorers][0] ?? null;
    const trace = traceOf(part.sample, sample, note);
    let verdict;
    try {
      verdict = judge(sample, trace, scorer, job.settings.fullMarks ?? 1);
    } catch (error) {
      throw new InputError(`${at}: ${messageOf(error)}.`);
    }
    enter ??= entrance(draft, bakeoffId, placement, header.eval.metadata?.bakeoff?.domain ?? placement.suite);
    const place = {
      ...enter(sample.id, sample.metadata?.bakeoff?.group ?? null),
      run: placement.firstRun + sample.epoch - 1,
    };
    const key = `${place.caseId} ${place.run}`;
    // Of a sample that was run again, the last counts.
    if (outcomes.has(key))
      draft
        .sql('UPDATE trials SET replaced = 1 WHERE contestant_id = @contestantId AND case_id = @caseId AND run = @run')
        .run(place);
    outcomes.set(key, verdict.outcome);
    insertTrial(draft, { ...place, verdict, trace, scoredAt: timeOf(sample.completed_at ?? header.eval.created) ?? 0 });
    runs = Math.max(runs, sample.epoch);
    progress(part.fraction);
  }

  const names = formatList([...scorers]);
  if (scorer && scorers.size > 0 && !scorers.has(scorer))
    throw new InputError(`${path} has no scorer "${scorer}". It has ${names}.`);
  if (scorers.size > 1) note(`Of the scorers ${names}, ${scorer} decides a pass. Another can be chosen at import.`);
  if (count === 0)
    note(`Left out, as it ${isCut ? 'is cut short before its first sample' : 'has no samples'}: ${file}.`);
  else if (isCut || header.status !== 'success') {
    note(describeUnfinished(file, header, outcomes.size, isCut));
    runs = Math.max(runs, Math.min(1000, header.eval.config?.epochs ?? 1));
  }
  const all = [...outcomes.values()];
  const [passed = 0, failed = 0] = ['pass', 'fail'].map((outcome) => all.filter((each) => each === outcome).length);
  return {
    ...placement,
    file,
    // A whole copy may come later, and only a log that is `started` is read again.
    status: isCut ? 'started' : header.status,
    runs,
    scorer,
    metrics,
    passed,
    measured: passed + failed,
    samples: count,
  };
}

function describeUnfinished(
  file: string,
  { status, error, eval: run }: Header,
  samples: number,
  isCut: boolean,
): string {
  const missing = (run.dataset?.sample_ids?.length ?? 0) * (run.config?.epochs ?? 1) - samples;
  const what = isCut ? 'is cut short' : `did not finish (${error ? shorten(error, 200) : status})`;
  const held = `${plural(samples, 'sample')} that it has${missing > 0 ? `, and lacks ${formatCount(missing)}` : ''}`;
  const fix = isCut ? ' Importing a whole copy adds the rest.' : '';
  return `${file} ${what}, so it comes with the ${held}.${fix}`;
}

/** Enters the log's contestant and suite, and then each case as it comes. */
function entrance(
  draft: Draft,
  bakeoffId: string,
  { contestant, suite, task }: Placement,
  domain: string,
): (name: string, group: string | null) => { contestantId: number; caseId: number } {
  const contestantId = saveContestant(draft, bakeoffId, contestant, null);
  const suiteId = draft
    .sql<number>(
      `INSERT INTO suites (bakeoff_id, name, domain, hash, source) VALUES (?, ?, ?, ?, 'imported')
       ON CONFLICT DO UPDATE SET name = name RETURNING id`,
    )
    .pluck()
    .get(bakeoffId, suite, domain, task);
  const enter = draft
    .sql<number>(
      'INSERT INTO cases (suite_id, name, group_name) VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET name = name RETURNING id',
    )
    .pluck();
  return (name, group) => ({ contestantId, caseId: Number(enter.get(suiteId, name, group)) });
}

function metricsOf({ results }: Header): ImportedLog['metrics'] {
  const old = results?.scorer ? [{ ...results.scorer, metrics: results.metrics ?? results.scorer.metrics }] : [];
  const scores: NonNullable<Header['results']>['scores'] = results?.scores ?? old;
  return scores.flatMap(({ name, scorer, reducer, metrics }) =>
    Object.entries(metrics ?? {}).flatMap(([metric, { value }]) => {
      const label = [scorer && scorer !== name && name, metric, reducer && reducer !== 'mean' && `(${reducer})`];
      return typeof value === 'number' ? { scorer: scorer ?? name, name: label.filter(Boolean).join(' '), value } : [];
    }),
  );
}
