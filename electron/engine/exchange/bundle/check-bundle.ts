import { z } from 'zod';
import { causeSchema } from '#shared/causes';
import { sha256 } from '../../hash.ts';
import { readBakeoff } from '../../store/bakeoffs.ts';
import type { Draft } from '../../store/draft.ts';
import { carriedCalibrations, importedLogs } from '../../store/imports.ts';
import { readLog } from '../../store/logs.ts';
import { unpack } from '../../store/packing.ts';
import { earlierVerdicts } from '../../store/rescoring.ts';
import { saveSignature } from '../../store/signatures.ts';
import { readSuite } from '../../store/suites.ts';
import { tagHistory } from '../../store/tags.ts';
import { readTrial } from '../../store/trial-queries.ts';

const run = z.int().min(1).max(20_000);
const trialSchema = z.object({ run, cause: causeSchema.nullable() });
const bakeoffSchema = z.object({
  createdAt: z.int().min(0).max(Date.UTC(9999, 0)),
  state: z.enum(['paused', 'cancelled', 'finished']),
  settings: z.object({ runs: run }),
});

/** Reads everything as the screens will, so that a bad row is refused now. It clears what only held where it came from. */
export function checkBundle(draft: Draft, writtenAt: number, progress: (fraction: number) => void): void {
  const [id = '', ...others] = draft.sql<string>('SELECT id FROM bakeoffs').pluck().all();
  // The id names a lock file.
  if (!/^[a-z]{8}$/.test(id) || others.length > 0) throw new Error('it must hold one bakeoff, with an id of 8 letters');
  draft
    .sql(
      `UPDATE bakeoffs SET trust = 'unconfirmed', copied_at = ?, stop_request = NULL, progress = NULL,
         state = iif(state = 'running', 'paused', state)`,
    )
    .run(writtenAt);
  draft.sql('UPDATE tags SET action = NULL').run();

  // Texts are shared with other bakeoffs by their hash, so a false one would change what those hold and run.
  for (const text of draft.sql<{ sha256: string; body: Buffer }>('SELECT * FROM shared_texts').iterate()) {
    if (sha256(unpack(text.body)) !== text.sha256) throw new Error('a stored text does not match its hash');
  }
  const bakeoff = readBakeoff(draft, id);
  bakeoffSchema.parse(bakeoff);
  importedLogs(draft, id);
  for (const suite of bakeoff.suites) readSuite(draft, suite.id);
  for (const contestant of bakeoff.contestants) {
    readLog(draft, contestant.id, {});
    carriedCalibrations(draft, contestant.id);
  }
  const trialIds = draft.sql<number>('SELECT id FROM trials').pluck().all();
  for (const [index, trialId] of trialIds.entries()) {
    const trial = readTrial(draft, trialId);
    trialSchema.parse(trial);
    earlierVerdicts(draft, trialId);
    tagHistory(draft, trialId);
    saveSignature(draft, trialId, trial.verdict ?? trial, trial.trace);
    progress(index / trialIds.length);
  }
}
