import { createHash } from 'node:crypto';
import { bakeoffSettingsSchema } from '#shared/bakeoff';
import { insertBakeoff, saveSettings } from '../../store/bakeoffs.ts';
import { BareSuite } from '../../store/bare-suite.ts';
import { saveContestant } from '../../store/contestants.ts';
import { findImport, recordImport } from '../../store/imports.ts';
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

/**
 * Stores a finished bakeoff with a suite for each domain, unless these results are here already.
 * `read` hands over one trial at a time, so that they are never all in memory.
 */
export function saveOutsideResults(
  job: ImportJob,
  name: string,
  read: (add: (trial: OutsideTrial) => void) => void,
): void {
  const draft = job.newDraft();
  const settings = bakeoffSettingsSchema.parse({ runs: 1, concurrency: 'auto', weighting: 'equal', context: null });
  const id = insertBakeoff(draft, name, settings, 'finished');
  const contestantIds = new Map<string, number>();
  const suites = new Map<string, BareSuite>();
  const digest = createHash('sha256');
  read((trial) => {
    const { contestant, domain, run, verdict, trace = null } = trial;
    const contestantId = contestantIds.get(contestant) ?? saveContestant(draft, id, contestant, null);
    const suite = suites.get(domain) ?? new BareSuite(draft, id, domain);
    contestantIds.set(contestant, contestantId);
    suites.set(domain, suite);
    settings.runs = Math.max(settings.runs, run);
    insertTrial(draft, { contestantId, caseId: suite.caseId(trial.case, trial.group), run, verdict, trace });
    digest.update(JSON.stringify(trial));
  });
  for (const suite of suites.values()) suite.finish();
  saveSettings(draft, id, settings);

  const uid = digest.digest('hex');
  const known = findImport(job.store, uid);
  if (!known) return recordImport(draft, id, uid);
  job.known.add(known);
  job.discard(draft);
}
