import { writeFileSync } from 'node:fs';
import { InputError, messageOf, OperationError } from '#engine/errors';
import { verifyPacket } from '#engine/qualification/packet/verify-packet';
import { writePacket } from '#engine/qualification/packet/write-packet';
import { readQualificationPlan, resumeOrStart } from '#engine/qualification/plan';
import { readCandidates, readQualification } from '#engine/qualification/read-evidence';
import { startRun } from '#engine/runner/start-run';
import type { Store } from '#engine/store/store';
import type { Bakeoff } from '#shared/bakeoff';
import { formatList, plural } from '#shared/format';
import { isDecided } from '#shared/qualification/candidate';
import { qualificationReport, qualificationSummary } from '#shared/qualification/report';
import { formatReport } from './blocks.ts';
import { offerUnload } from './llama-swap.ts';
import { print, printJson, printNote } from './output.ts';
import { followRun } from './progress.ts';
import { withStore } from './with-store.ts';

export async function qualify(
  file: string,
  options: { json?: boolean; fresh?: boolean; unloadLlamaSwap?: boolean },
): Promise<void> {
  const plan = readQualificationPlan(file);
  if (plan.entries.some(({ url }) => !url)) await offerUnload(options.unloadLlamaSwap);
  return withStore(async (store) => {
    const bakeoff = await followRun((run) =>
      options.fresh ? startRun(store, { plan }, run) : resumeOrStart(store, plan, run),
    );
    concludeQualification(store, bakeoff, options.json);
  });
}

/** A candidate that does not qualify is a result. One that has no answer yet is work unfinished. */
export function concludeQualification(store: Store, bakeoff: Bakeoff, json = false): void {
  const open = printQualification(store, bakeoff, json ? 'json' : qualificationSummary);
  if (!json) printNote(`\n\`bakeoff qualification show ${bakeoff.id}\` prints each scorecard.`);
  if (open.length === 0) return;
  throw new OperationError(
    `There is no answer yet for ${formatList(open)}. \`bakeoff resume ${bakeoff.id}\` goes on, and starts a void campaign again.`,
  );
}

export function showQualification(id: string, options: { json?: boolean }): Promise<void> {
  return withStore(
    (store) =>
      void printQualification(store, readQualification(store, id), options.json ? 'json' : qualificationReport),
  );
}

/** Returns the names of the candidates that are still to be decided. */
function printQualification(store: Store, bakeoff: Bakeoff, form: 'json' | typeof qualificationReport): string[] {
  const { id, name, state } = bakeoff;
  const candidates = readCandidates(store, bakeoff);
  if (form === 'json') printJson({ id, name, state, candidates });
  else print(formatReport(form(name, `Qualification ${id}, ${state}`, candidates)));
  return candidates.filter((each) => !isDecided(each) && !each.dossier.isSuperseded).map((each) => each.name);
}

export function packet(id: string, options: { out?: string }): Promise<void> {
  return withStore((store) => {
    const bakeoff = readQualification(store, id);
    const [path, archive] = [options.out ?? `qualification-${bakeoff.id}.zip`, writePacket(store, bakeoff)];
    try {
      writeFileSync(path, archive, { flag: 'wx' });
    } catch (error) {
      throw new InputError(`Cannot write ${path}: ${messageOf(error)}. Name a new file with --out.`);
    }
    print(path);
    printNote(`The SHA-256 of its manifest is ${verifyPacket(path).digest}.`);
  });
}

export function verify(path: string, options: { json?: boolean }): void {
  const verification = verifyPacket(path);
  const { isSound, files, digest, problems, notes, candidates } = verification;
  const summary = `All ${plural(files, 'file')} match the manifest, whose SHA-256 is ${digest}, and the traces give the same scorecards.`;
  if (options.json) printJson(verification);
  else if (isSound) print(formatReport(qualificationSummary(path, [summary, ...notes].join('\n'), candidates)));
  else print(problems.map((each) => `${each.path} ${each.problem}.`).join('\n'));
  if (!isSound) throw new OperationError(`${path} does not verify: ${plural(problems.length, 'problem')}.`);
}
