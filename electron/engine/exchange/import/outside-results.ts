import { bakeoffSettingsSchema } from '#shared/bakeoff';
import { groupBy } from '#shared/collections';
import { sha256 } from '../../hash.ts';
import { insertBakeoff } from '../../store/bakeoffs.ts';
import { saveContestant } from '../../store/contestants.ts';
import { findImport, recordImport } from '../../store/imports.ts';
import { saveBareSuite } from '../../store/suites.ts';
import { type FinishedTrial, insertTrial } from '../../store/trials.ts';
import type { ImportJob } from './import-job.ts';

/** A result from another harness. */
export interface OutsideTrial extends Pick<FinishedTrial, 'run' | 'verdict'> {
  contestant: string;
  domain: string;
  case: string;
  group: string | null;
  trace?: FinishedTrial['trace'];
}

/** Stores a finished bakeoff with a suite for each domain, unless these results are here already. */
export function saveOutsideResults(job: ImportJob, name: string, trials: readonly OutsideTrial[]): void {
  const uid = sha256(trials.map((trial) => sha256(JSON.stringify(trial))).join());
  const known = findImport(job.store, uid);
  if (known) return void job.known.add(known);
  const store = job.newDraft();
  const runs = trials.reduce((most, { run }) => Math.max(most, run), 1);
  const settings = bakeoffSettingsSchema.parse({ runs, concurrency: 'auto', weighting: 'equal', context: null });
  const id = insertBakeoff(store, name, settings, 'finished');
  const names = new Set(trials.map(({ contestant }) => contestant));
  const contestantIds = new Map([...names].map((each) => [each, saveContestant(store, id, each, null)]));

  for (const [domain, own] of groupBy(trials, (trial) => trial.domain)) {
    const caseIds = saveBareSuite(store, id, domain, new Map(own.map((trial) => [trial.case, trial.group])));
    for (const { contestant, case: caseName, run, verdict, trace = null } of own) {
      const place = { contestantId: contestantIds.get(contestant) ?? -1, caseId: caseIds.get(caseName) ?? -1, run };
      insertTrial(store, { ...place, verdict, trace });
    }
  }
  recordImport(store, id, uid);
}
