// Imports a large Inspect AI log in both forms, against Inspect's own reader. BENCH_MB is its unpacked size.
import { mkdirSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { shippedPath } from '#engine/paths';
import { programOrSkip } from '#test/support/programs';
import { countFromEnvironment, inFreshFolder, measure, printTarget } from './peers/measure.ts';

const megabytes = countFromEnvironment('BENCH_MB', 100);
const inspect = programOrSkip('inspect');
if (!inspect || !programOrSkip('time')) {
  console.log('Skipped: this needs GNU time and Inspect AI (pip install inspect-ai).');
  process.exit(0);
}
const python = join(dirname(realpathSync(inspect)), 'python');
const LOAD = 'import sys; from inspect_ai.log import read_eval_log; print(len(read_eval_log(sys.argv[1]).samples))';

await inFreshFolder(async (folder) => {
  const script = join(import.meta.dirname, 'peers', 'inspect-log.py');
  const made = await execa(python, [script, String(megabytes)], { cwd: folder, env: { XDG_DATA_HOME: folder } });
  console.log(`${made.stdout} samples of seven steps, ${megabytes} MB unpacked.`);
  for (const log of ['big.eval', 'big.json']) {
    const own = join(folder, `for-${log}`);
    mkdirSync(own);
    const [path, env] = [join(folder, log), { BAKEOFF_HOME: own }];
    const bakeoff = [shippedPath('bin', 'bakeoff.js')];
    const { usage: ours } = await measure(own, [process.execPath, ...bakeoff, 'import', path], env);
    const peakMB = Math.round(ours.peakMiB * 1.048_576);
    printTarget(`${log} imports in under 300 MB`, `${peakMB} MB`, peakMB < 300);
    const listed = await execa(process.execPath, [...bakeoff, 'trials', '--format', 'csv'], { env, lines: true });
    const { usage: theirs, stdout } = await measure(own, [python, '-c', LOAD, path], {});
    if (stdout !== String(listed.stdout.length - 1)) throw new Error(`The two read ${log} differently.`);
    const [a, b] = [ours, theirs].map(({ cpuMs }) => `${(cpuMs / 1000).toFixed(1)} s`);
    printTarget(
      `${log} imports at least twice as fast as Inspect loads it`,
      `${a} of CPU against ${b}, for which Inspect took ${Math.round(theirs.peakMiB)} MiB`,
      2 * ours.cpuMs <= theirs.cpuMs,
    );
  }
});
