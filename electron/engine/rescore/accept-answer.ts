import { structuredPatch } from 'diff';
import type { Bakeoff, SuiteSummary } from '#shared/bakeoff';
import type { RescoreReport } from '#shared/rescore';
import { tasksOf } from '#shared/suite';
import { InputError } from '../errors.ts';
import { sha256 } from '../hash.ts';
import { readBakeoff } from '../store/bakeoffs.ts';
import type { Store } from '../store/store.ts';
import { readTrial } from '../store/trial-queries.ts';
import { copyPathOf, openForEditing, type OpenSuite } from '../suites/open-suite.ts';
import { requireTrust } from '../trust.ts';
import { compareTasks } from './compare-tasks.ts';
import { type Proposal, proposeKeys } from './propose-key.ts';
import { previewRescore, rescore } from './rescore.ts';

interface Offer {
  /** What the case could be made to accept. None means that only a person can say how its key should change. */
  options: string[];
  /** The suite to open in the editor. */
  source: string;
  edit: {
    file: string;
    isNewCopy: boolean;
    /** A unified diff's lines. */
    lines: string[];
    /** Names the edit that was shown, so that no other can be saved in its place. */
    digest: string;
    report: RescoreReport;
  } | null;
}

/** The edit that would make a trial's answer right, and what it would do to the bakeoff. It changes nothing. */
export async function offerAnswer(store: Store, trialId: number, option: number): Promise<Offer> {
  const { bakeoff, summary, open, proposals, textOf } = situationOf(store, trialId);
  const offer = { options: proposals.map(({ label }) => label), source: open.loaded.source };
  const proposal = proposals[option];
  if (!proposal) return { ...offer, edit: null };
  const text = textOf(proposal);
  const { hunks } = structuredPatch('', '', open.caseFile.text, text, '', '', { context: 3 });
  const report = await previewRescore(store, bakeoff, { revise: () => ({ summary, ...open.withText(text) }) });
  const lines = hunks.flatMap((hunk) => hunk.lines).filter((line) => !line.startsWith('\\'));
  const copy = copyPathOf(open.file);
  return {
    ...offer,
    edit: { file: copy ?? open.caseFile.path, isNewCopy: copy !== null, lines, digest: sha256(text), report },
  };
}

/** Saves the edit that `offerAnswer` showed, points the bakeoff at the edited suite, and rescores what changed. */
export async function acceptAnswer(
  store: Store,
  trialId: number,
  option: number,
  digest: string,
): Promise<RescoreReport> {
  const { bakeoff, summary, open, proposals, textOf } = situationOf(store, trialId);
  const proposal = proposals[option];
  const text = proposal && textOf(proposal);
  if (text === undefined || sha256(text) !== digest) {
    throw new InputError('The suite has changed since this edit was shown, so nothing was saved. Look at it again.');
  }
  return rescore(store, bakeoff.id, { revise: () => ({ summary, ...open.save(text) }) });
}

interface Situation {
  bakeoff: Bakeoff;
  summary: SuiteSummary;
  open: OpenSuite;
  proposals: Proposal[];
  textOf: (proposal: Proposal) => string;
}

function situationOf(store: Store, trialId: number): Situation {
  const { task: recorded, trace, ...trial } = readTrial(store, trialId);
  const bakeoff = readBakeoff(store, trial.bakeoff);
  const summary = bakeoff.suites.find(({ name }) => name === trial.suite);
  if (!summary || !recorded || !trace)
    throw new InputError('This result came without its trace or its key, so there is no key to fix.');
  requireTrust(bakeoff);
  const open = openForEditing(summary.source);
  const index = open.indexOf(trial.case);
  const task = tasksOf(open.loaded.suite)[index];
  if (!task || open.loaded.suite.name !== summary.name || compareTasks(recorded, task) === 'world') {
    throw new InputError(
      `"${trial.case}" has changed in ${open.file} since this trial ran. \`bakeoff rescore ${bakeoff.id}\` runs it again.`,
    );
  }
  const proposals = trial.outcome === 'fail' ? proposeKeys(task, trace) : [];
  return { bakeoff, summary, open, proposals, textOf: ({ edits }) => open.caseFile.edit(index, edits) };
}
