import { OperationError } from '#engine/errors';
import { isCommitted } from '#engine/runner/identity';
import { readPlan } from '#engine/runner/read-plan';
import { type RunRequest, startRun } from '#engine/runner/start-run';
import { demoRequest } from '#engine/simulation/demo';
import { offerUnload } from './llama-swap.ts';
import { print, printNote } from './output.ts';
import { followRun } from './progress.ts';
import { textReport } from './report.ts';
import { withStore } from './with-store.ts';

export async function run(
  file: string,
  options: { into?: string; limit?: number; unloadLlamaSwap?: boolean },
): Promise<void> {
  const plan = readPlan(file);
  if (plan.entries.some(({ url, simulated }) => !url && !simulated)) await offerUnload(options.unloadLlamaSwap);
  return follow({ plan, ...options });
}

export async function resume(id: string, options: { moreRuns?: number; unloadLlamaSwap?: boolean }): Promise<void> {
  if (options.unloadLlamaSwap) await offerUnload(true);
  return follow({ resume: id, ...options });
}

export function demo(): Promise<void> {
  printNote('This bakeoff is simulated: no model runs, and its contestants are made up.');
  return follow(demoRequest());
}

function follow(request: RunRequest): Promise<void> {
  return withStore(async (store) => {
    const bakeoff = await followRun((options) => startRun(store, request, options));
    const { id } = bakeoff;
    if (bakeoff.settings.qualification) return (await import('./qualify.ts')).concludeQualification(store, bakeoff);
    if (bakeoff.state !== 'finished') {
      throw new OperationError(
        `The run was ${bakeoff.state}. Every finished trial is kept; \`bakeoff resume ${id}\` runs the rest.`,
      );
    }
    print(textReport(store, bakeoff));
    if (!bakeoff.contestants.some(isCommitted)) {
      throw new OperationError(`No trial could be measured. \`bakeoff logs ${id}\` has the servers' logs.`);
    }
    if (bakeoff.contestants.some(({ failed }) => failed > 0))
      printNote(`\nRead the failures with \`bakeoff trials ${id} --outcome fail\`, or in the window with \`bakeoff\`.`);
  });
}
