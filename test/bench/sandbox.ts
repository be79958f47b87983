// Times a short Python program on the bare host and in the sandbox, in alternation so that load affects both alike.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { median } from 'simple-statistics';
import { findSandbox } from '#engine/trial/sandbox/find-sandbox';

const ROUNDS = 60;
const TARGET_MS = 30;
const PYTHON = '/usr/bin/python3';
const PROGRAM = 'print(6 * 7)';

const sandbox = await findSandbox();
if ('missing' in sandbox) throw new Error(sandbox.missing);
const job = { command: [PYTHON, '-c', PROGRAM], timeoutMs: 10_000 };
const kept = await sandbox.open({ files: {} });

const ways = {
  'bare host': () => promisify(execFile)(PYTHON, ['-c', PROGRAM], { env: {} }),
  'fresh workspace': async () => {
    const workspace = await sandbox.open({ files: { 'main.py': PROGRAM } });
    return workspace.run(job).finally(() => workspace.close());
  },
  'open workspace': () => kept.run(job),
};
const timings = Object.entries(ways).map(([name, run]) => ({ name, run, times: new Array<number>() }));
for (let round = 0; round < ROUNDS; round++) {
  for (const { name, run, times } of timings) {
    const start = performance.now();
    if ((await run()).stdout !== '42\n') throw new Error(`Wrong output from the ${name}.`);
    times.push(performance.now() - start);
  }
}
await kept.close();

console.log(`${sandbox.description}, median of ${ROUNDS}. Target: under ${TARGET_MS} ms added.`);
const bare = median(timings[0]?.times ?? []);
for (const { name, times } of timings) {
  const ms = median(times);
  console.log(`${name}: ${ms.toFixed(1)} ms, ${(ms - bare).toFixed(1)} ms added, ${(ms / bare).toFixed(2)} times bare`);
}
