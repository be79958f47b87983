import { join } from 'node:path';
import AdmZip from 'adm-zip';
import type { Bakeoff, Contestant, SuiteSummary } from '#shared/bakeoff';
import { groupBy, sumBy } from '#shared/collections';
import type { JsonObject } from '#shared/json';
import type { TrialRow } from '#shared/trial';
import { writeAtomically } from '../../atomic-write.ts';
import { InputError } from '../../errors.ts';
import { fingerprint } from '../../hash.ts';
import type { Store } from '../../store/store.ts';
import { listCases } from '../../store/suites.ts';
import { findTrials, readTrial } from '../../store/trial-queries.ts';
import { sampleOf, SCORER } from './write-sample.ts';

/** A log holds one model and one task, so `out` is a folder, unless there is one log and it is named as one. */
export function writeInspectLogs(store: Store, bakeoff: Bakeoff, out: string): string[] {
  const logs = bakeoff.contestants.flatMap((contestant) =>
    bakeoff.suites.flatMap((suite) => {
      const rows = [...findTrials(store, bakeoff.id, { contestant: [contestant.name], suite: suite.name })];
      return rows.length > 0 ? { contestant, suite, rows } : [];
    }),
  );
  if (logs.length === 0) throw new InputError(`"${bakeoff.name}" has no trials to export.`);
  const isFile = /\.(?:eval|json)$/i.test(out);
  if (isFile && logs.length > 1)
    throw new InputError(`This makes ${logs.length} logs, one for each contestant and suite. Give --out a folder.`);

  const groups = new Map(listCases(store, bakeoff.id).map((each) => [`${each.suiteId} ${each.name}`, each.group]));
  return logs.map(({ contestant, suite, rows }) => {
    const id = fingerprint([bakeoff.id, contestant.name, suite.name]);
    const stamp = new Date(bakeoff.createdAt).toISOString().slice(0, 19).replaceAll(':', '-');
    const label = `${suite.name}-${contestant.name}`.replace(/[^\p{L}\p{N}.]+/gu, '-').slice(0, 60);
    const path = isFile ? out : join(out, `${stamp}_${label}_${id}.eval`);
    const header = headerOf(id, bakeoff, contestant, suite, rows);
    const written = rows.map((row) =>
      sampleOf(readTrial(store, row.id), groups.get(`${suite.id} ${row.case}`) ?? null),
    );
    const samples = written.map(({ sample }) => sample);
    writeAtomically(path, /\.json$/i.test(path) ? JSON.stringify({ ...header, samples }) : archiveOf(header, written));
    return path;
  });
}

function archiveOf(header: JsonObject, written: ReturnType<typeof sampleOf>[]): Buffer {
  const zip = new AdmZip();
  const add = (name: string, content: unknown): void => {
    // Inspect finds a sample by its id exactly, and `addFile` would tidy the name as a path.
    zip.addFile(fingerprint(name), Buffer.from(JSON.stringify(content))).entryName = name;
  };
  add('header.json', header);
  add(
    'summaries.json',
    written.map(({ summary }) => summary),
  );
  for (const { sample } of written) add(`samples/${String(sample.id)}_epoch_${String(sample.epoch)}.json`, sample);
  return zip.toBuffer();
}

function headerOf(
  id: string,
  bakeoff: Bakeoff,
  contestant: Contestant,
  suite: SuiteSummary,
  rows: TrialRow[],
): JsonObject {
  const created = new Date(bakeoff.createdAt).toISOString();
  const measured = rows.filter(({ outcome }) => outcome !== 'unmeasured');
  // Inspect's accuracy is the mean over cases of each one's mean.
  const cases = [...groupBy(measured, (row) => row.case).values()];
  const accuracy =
    sumBy(cases, (own) => sumBy(own, ({ outcome }) => Number(outcome === 'pass')) / own.length) / cases.length;
  const metrics = cases.length > 0 ? { accuracy: { name: 'accuracy', value: accuracy } } : {};
  const names = [...new Set(rows.map((row) => row.case))];
  const { identity, entry, name: model } = contestant;
  return {
    version: 2,
    status: bakeoff.state === 'finished' ? 'success' : 'cancelled',
    eval: {
      eval_id: fingerprint([id, rows.map(({ outcome }) => outcome)]),
      run_id: bakeoff.id,
      task_id: id,
      created,
      task: suite.name,
      model,
      dataset: { name: suite.name, samples: names.length, sample_ids: names },
      config: { epochs: rows.reduce((most, { run }) => Math.max(most, run), 1) },
      scorers: [{ name: SCORER }],
      tags: entry?.simulated ? ['simulated'] : undefined,
      metadata: { model, bakeoff: { name: bakeoff.name, domain: suite.domain, identity } },
    },
    plan: { name: 'plan', steps: [{ solver: 'bakeoff', params: {} }], config: {} },
    results: {
      total_samples: rows.length,
      completed_samples: measured.length,
      scores: [{ name: SCORER, scorer: SCORER, scored_samples: cases.length, params: {}, metrics }],
    },
    stats: { started_at: created, completed_at: created, model_usage: {} },
  };
}
