import { OperationError } from '#engine/errors';
import { checkProgram } from '#engine/setup/doctor';
import { install } from '#engine/setup/install';
import { formatMebibytes } from '#shared/format';
import type { ProgramName } from '#shared/settings';
import type { InstallProgress } from '#shared/setup';
import { print, printNote } from './output.ts';

export async function setup(options: { llamaSwap?: boolean; update?: boolean }): Promise<void> {
  const programs: ProgramName[] = options.llamaSwap ? ['llama-server', 'llama-swap'] : ['llama-server'];
  const cancel = new AbortController();
  process.once('SIGINT', () => cancel.abort(new OperationError('Cancelled. Run it again to resume the download.')));
  for (const program of programs) {
    const { status, found } = await checkProgram(program);
    if (status === 'ok' && !options.update) {
      print(`${program} is ready: ${found}`);
      continue;
    }
    printNote(`${program}: ${found}`);
    const { version, path } = await install(program, { onProgress: progressPrinter(), signal: cancel.signal });
    print(`Installed ${program}: ${version} at ${path}`);
  }
}

/** Prints each step, and a line for every tenth of a download. */
function progressPrinter(): (progress: InstallProgress) => void {
  let lastStep = '';
  let lastTenth = 0;
  return ({ step, bytes }) => {
    const tenth = bytes ? Math.floor((10 * bytes.done) / bytes.total) : 0;
    if (step !== lastStep) printNote(bytes ? `${step} (${formatMebibytes(bytes.total / 2 ** 20)})` : step);
    else if (tenth > lastTenth) printNote(`  ${tenth * 10}%`);
    [lastStep, lastTenth] = [step, tenth];
  };
}
