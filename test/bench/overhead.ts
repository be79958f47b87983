// What each tool itself costs, against a server that answers at once. See docs/performance.md.
import assert from 'node:assert/strict';
import { median } from 'simple-statistics';
import { formatCount, formatDuration, formatMebibytes } from '#shared/format';
import { formatTable } from '../../electron/cli/table.ts';
import { startInstantServer } from './peers/instant-server.ts';
import { countFromEnvironment, enterLoopbackNamespace, printTarget } from './peers/measure.ts';
import { findPeers, type Peer, type Result, runBakeoff } from './peers/tools.ts';
import { type BenchSuite, trialsIn, type Work } from './peers/work.ts';

await enterLoopbackNamespace();

const ROUNDS = countFromEnvironment('BENCH_ROUNDS', 3);
const CASES = countFromEnvironment('BENCH_CASES', 500);
const PREFLIGHT_REQUESTS = 2;

const device = (index: number) => `device-${(Math.imul(index + 1, 2654435761) >>> 0).toString(36)}`;
const suite: BenchSuite = {
  name: 'devices',
  system: Array.from(
    { length: 400 },
    (_, index) => `- ${device(index)} is in room ${index % 23}, at level ${index % 97}.`,
  )
    .join('\n')
    .slice(0, 12_000),
  tools: Array.from({ length: 12 }, (_, index) => ({
    name: `adjust_${index}`,
    description: `Sets control ${index} of one device to a level. Use it only when the user names the device.`,
    parameters: {
      type: 'object',
      properties: {
        device: { type: 'string', description: 'The name of the device, as listed.' },
        level: { type: 'integer', description: 'From 0 to 100.' },
      },
      required: ['device', 'level'],
    },
  })),
  cases: Array.from({ length: CASES }, (_, index) => ({
    id: `case-${index}`,
    prompt: `Set control ${index % 12} of ${device(index)} to ${index % 100}.`,
    call: { name: `adjust_${index % 12}`, arguments: { device: device(index), level: index % 100 } },
  })),
};
// Some answers are wrong, so that a tool that checks nothing would be found out.
const isAnsweredWrongly = (index: number) => index % 4 === 3;
const server = await startInstantServer(
  suite,
  new Map(
    suite.cases.map(({ prompt, call }, index) => [
      prompt,
      isAnsweredWrongly(index) ? { ...call, arguments: { ...call.arguments, device: 'another' } } : call,
    ]),
  ),
);
const sampling = { temperature: 0.7, max_tokens: 256 };
const one: Work = { suites: [{ ...suite, cases: suite.cases.slice(0, 1) }], runs: 1, sampling };
const many: Work = { suites: [suite], runs: 4, sampling };

async function runChecked({ name, run }: Peer, work: Work) {
  const before = server.answered();
  const result = await run(work, server.url, 1);
  const right = work.suites.flatMap(({ cases }) => cases).filter((_, index) => !isAnsweredWrongly(index));
  const extraRequests = server.answered() - before - trialsIn(work);
  assert.equal(result.scored, trialsIn(work), `${name} scored ${result.scored} trials.`);
  assert.equal(result.passed, right.length * work.runs, `${name} passed ${result.passed} trials.`);
  assert(extraRequests >= 0 && extraRequests <= PREFLIGHT_REQUESTS, `${name} is ${extraRequests} requests off.`);
  return result;
}

const bakeoff: Peer = {
  name: 'Bakeoff',
  run: (work, url, concurrency) => runBakeoff(work, { concurrency, contestants: [{ name: 'a', url, model: 'model' }] }),
};
const tools = [bakeoff, ...findPeers()].map((tool) => ({ ...tool, rounds: [] as { small: Result; large: Result }[] }));
// Taking turns spreads the machine's other load over all the tools.
for (let round = 0; round < ROUNDS; round++) {
  for (const tool of tools)
    tool.rounds.push({ small: await runChecked(tool, one), large: await runChecked(tool, many) });
}

const figures = tools.map(({ name, rounds }) => {
  const perExtraTrial = (key: keyof Result) =>
    median(rounds.map(({ small, large }) => (large[key] - small[key]) / (trialsIn(many) - 1)));
  return {
    name,
    startMs: median(rounds.map(({ small }) => small.wallMs)),
    wallMs: median(rounds.map(({ large }) => large.wallMs)),
    peakMiB: median(rounds.map(({ large }) => large.peakMiB)),
    cpuMs: perExtraTrial('cpuMs'),
    storedKB: perExtraTrial('storedBytes') / 1000,
  };
});
console.log(`Node ${process.version}, median of ${ROUNDS}. Every tool ran every trial and gave the expected score.\n`);
const header = [
  '',
  'One trial',
  `${formatCount(trialsIn(many))} trials`,
  'CPU per trial',
  'Peak memory',
  'Stored per trial',
];
const rows = figures.map(({ name, startMs, wallMs, cpuMs, peakMiB, storedKB }) => [
  name,
  formatDuration(startMs),
  formatDuration(wallMs),
  `${cpuMs.toFixed(2)} ms`,
  formatMebibytes(peakMiB),
  `${storedKB.toFixed(1)} KB`,
]);
console.log(`${formatTable([header, ...rows], [1, 2, 3, 4, 5])}\n`);

assert(
  figures.every(({ cpuMs }) => cpuMs > 0),
  'Noise in start-up outweighs the trials. Raise BENCH_CASES.',
);
const [ours, ...peers] = figures;
assert(ours);
printTarget('under 4 KB stored per trial', `${ours.storedKB.toFixed(1)} KB`, ours.storedKB < 4);
if (peers.length > 0) {
  const ratio = ours.cpuMs / Math.min(...peers.map(({ cpuMs }) => cpuMs));
  printTarget("a fifth of the faster peer's CPU per trial", `ratio ${ratio.toFixed(2)}`, ratio <= 0.2);
}
