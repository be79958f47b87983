// How rescoring grows with trials, and how quick the Suites screen's engine is on a long suite.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { stringify } from 'yaml';
import { rescore } from '#engine/rescore/rescore';
import { openStore } from '#engine/store/store';
import { checkDraft, readCase, saveCase } from '#engine/suites/edit-case';
import { findCases } from '#engine/suites/library';
import { lightsSuite } from '#test/support/lights';
import { generateBakeoff } from './support/large-bakeoff.ts';

const CASES = 5000;
const folder = mkdtempSync(join(tmpdir(), 'bakeoff-bench-'));
setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc') as () => void;

async function timed(label: string, work: () => unknown) {
  const [start, cpu] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(cpu);
  console.log(
    `${label}: ${Math.round(performance.now() - start)} ms (${Math.round((user + system) / 1000)} ms of CPU)`,
  );
}

for (const runs of [1, 10]) {
  const trials = 5000 * runs;
  const store = openStore(join(folder, String(runs)));
  const id = generateBakeoff(store, { trials, runs, traces: true });
  let held = 0;
  const sampler = setInterval(() => {
    collect();
    held = Math.max(held, process.memoryUsage().heapUsed);
  }, 250);
  await timed(`Rescore ${trials} trials, each with a new verdict`, () => rescore(store, id));
  clearInterval(sampler);
  console.log(`  most heap held: ${Math.round(held / 2 ** 20)} MiB`);
  store.close();
}

const source = join(folder, 'suite.yaml');
writeFileSync(source, stringify(lightsSuite(CASES)));
await timed(`Open a suite of ${CASES} cases`, () => findCases(source, ''));
await timed('Search it', () => findCases(source, 'room 49'));
await timed('Open a first case', () => readCase(source, 'room-1'));
await timed('Open another', () => readCase(source, 'room-4000'));
const original = readCase(source, 'room-4000');
const draft = { source, id: 'room-4000', text: original.replace('Light on', 'Lamp on') };
await timed('Check an edit', () => checkDraft(draft));
await timed('Save it', () => saveCase(draft, original));
await timed('Show it again', () => readCase(source, 'room-4000'));
rmSync(folder, { recursive: true });
