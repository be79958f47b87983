import { InputError } from '#engine/errors';
import { obstacleToResuming } from '#engine/rescore/reachable';
import { previewRescore, rescore as rescoreBakeoff } from '#engine/rescore/rescore';
import { readBakeoff } from '#engine/store/bakeoffs';
import { plural } from '#shared/format';
import { isStaleReason, type RescoreReport, staleReasons, summariseRescore } from '#shared/rescore';
import { print, printNote } from './output.ts';
import { resume } from './run.ts';
import { interruption } from './signals.ts';
import { formatTable } from './table.ts';
import { withStore } from './with-store.ts';

export function rescore(reference: string, options: { dryRun?: boolean; run: boolean }): Promise<void> {
  return withStore(async (store) => {
    const signal = interruption();
    const before = readBakeoff(store, reference);
    const { id } = before;
    const report = await (options.dryRun
      ? previewRescore(store, before, { signal })
      : rescoreBakeoff(store, id, { signal }));
    printReport(report);
    if (options.dryRun) return printNote('This was a dry run, so nothing was changed.');
    if (report.stale === 0) return;

    const leave = (reason: string): void =>
      printNote(
        `${reason}\nLeft owed, and out of the scores: ${plural(report.stale, 'trial')}. \`bakeoff resume ${id}\` runs what is owed.`.trim(),
      );
    if (!options.run) return leave('');
    if (before.state !== 'finished')
      return leave(`The bakeoff was ${before.state}, so it is not started again unasked.`);
    const obstacle = await obstacleToResuming(store, readBakeoff(store, id), signal);
    if (obstacle) return leave(obstacle);
    await resume(id, {}).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      leave(error.message);
    });
  });
}

function printReport(report: RescoreReport): void {
  for (const note of report.notes) printNote(note);
  const rows = report.flips.map(({ trial, contestant, suite, case: name, run, from, to }) => [
    String(trial),
    contestant,
    `${suite}/${name}`,
    String(run),
    from,
    isStaleReason(to) ? `replaced: ${staleReasons[to]}` : to,
  ]);
  if (rows.length > 0) print(formatTable([['Trial', 'Contestant', 'Case', 'Run', 'Was', 'Now'], ...rows], [0, 3]));
  const unlisted = report.flipped + report.stale + report.removed - rows.length;
  if (unlisted > 0) print(`…and ${plural(unlisted, 'more trial')}.`);
  print(`${summariseRescore(report)}.`);
}
