import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchCli } from '#test/support/cli';
import { lightsSuite, switchLight } from '#test/support/lights';
import { errorAnswer, type Script, scriptedServer } from '#test/support/scripted-server';

const KEY = 'sk-not-for-the-record';

async function bakeoffOf(script: Script) {
  const { url, requests } = await scriptedServer(script);
  const file = {
    runs: 2,
    concurrency: 2,
    contestants: [{ name: 'a', url, api_key_env: 'BOX_KEY' }],
    suites: ['./lights.yaml'],
  };
  const cli = scratchCli({ 'b.yaml': file, 'lights.yaml': lightsSuite(6) }, { BOX_KEY: KEY });
  const listed = async () => JSON.parse(await cli.output('list', '--json')) as unknown;
  return { ...cli, listed, asked: () => requests.filter(({ isPreflight }) => !isPreflight) };
}

/** A run with four trials done and two requests held until `release`. */
async function heldRun() {
  let release = () => undefined as void;
  const released = new Promise<void>((resolve) => (release = resolve));
  const cli = await bakeoffOf(async (asked) => {
    if (cli.asked().length > 4) await released;
    return switchLight(asked);
  });
  const running = cli.bakeoff('run', 'b.yaml');
  await expect.poll(() => cli.asked().length).toBe(6);
  return { ...cli, running, release };
}

test('a run prints standings, and its trials have the public fields', async () => {
  const { bakeoff, trials, output, asked } = await bakeoffOf((each) =>
    each.prompt.endsWith('0') ? 'No.' : switchLight(each),
  );
  const { exitCode, stdout, stderr } = await bakeoff('run', 'b.yaml', '--limit', '2');
  expect([exitCode, stdout, stderr]).toEqual([
    0,
    expect.stringContaining('50'),
    expect.stringContaining('4 of 4 trials'),
  ]);
  const common = { id: expect.any(String), contestant: 'a', suite: 'lights', domain: 'lights', tag: null };
  expect(await trials('--run', '2')).toMatchObject([
    { ...common, case: 'room-0', run: 2, outcome: 'fail', cause: 'no-call' },
    { ...common, case: 'room-3', run: 2, outcome: 'pass', cause: null, suggestion: null },
  ]);
  expect(JSON.parse(await output('report', '--format', 'json')).contestants).toMatchObject([
    { name: 'a', equalWeighted: { score: 0.5 }, unmeasured: 0 },
  ]);
  await output('run', 'b.yaml', '--into', 'latest');
  expect(asked()).toHaveLength(12);
});

test('a key is sent, and shows nowhere even if the server echoes it', async () => {
  const { bakeoff, output, trials, home, asked } = await bakeoffOf(({ headers }) =>
    errorAnswer(400, `Bad ${headers.authorization}`),
  );
  const { exitCode, stdout, stderr } = await bakeoff('run', 'b.yaml');
  expect([exitCode, asked()[0]?.headers.authorization]).toEqual([1, `Bearer ${KEY}`]);
  const trace = await output('show', (await trials())[0]!.id, '--json');
  expect(trace).toContain('Bad Bearer [key]');
  const files = readdirSync(home, { withFileTypes: true }).filter((entry) => entry.isFile());
  const stored = files.map(({ name }) => readFileSync(join(home, name), 'latin1'));
  expect([stdout, stderr, trace, await output('logs'), ...stored].filter((text) => text.includes(KEY))).toEqual([]);
});

type Held = Awaited<ReturnType<typeof heldRun>>;
test.each<[string, string, (run: Held) => unknown]>([
  ['cancel', 'cancelled', ({ output }) => output('cancel')],
  ['Ctrl-C', 'cancelled', ({ running }) => running.kill('SIGINT')],
  ['kill -9', 'interrupted', ({ running }) => running.kill('SIGKILL')],
])('after %s the bakeoff is %s, and resume loses and doubles nothing', async (_, state, stop) => {
  const run = await heldRun();
  await stop(run);
  expect((await run.running).failed).toBe(true);
  expect(JSON.stringify(await run.listed())).toContain(`"state":"${state}"`);
  const kept = await run.trials();
  expect(kept).toHaveLength(4);
  run.release();
  await run.output('resume');
  const all = await run.trials();
  expect(all).toEqual(expect.arrayContaining(kept));
  expect([all.length, new Set(all.map((trial) => `${trial.case} ${trial.run}`)).size, run.asked().length]).toEqual([
    12, 12, 14,
  ]);
});

test('pause keeps the trials in flight and starts no more', async () => {
  const run = await heldRun();
  await run.output('pause');
  run.release();
  expect(await run.running).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('was paused') });
  expect([(await run.trials()).length, run.asked().length]).toEqual([6, 6]);
  await run.output('resume');
  expect(run.asked()).toHaveLength(12);
});

test('a bad file exits with 2 and stores nothing', async () => {
  const { bakeoff } = scratchCli({ 'b.yaml': 'name: x\ncontestents: []\nsuites: [todo]\n' });
  const stderr = expect.stringMatching(/b\.yaml:2: .*Did you mean "contestants"/);
  expect(await bakeoff('run', 'b.yaml')).toMatchObject({ exitCode: 2, stdout: '', stderr });
  expect(await bakeoff('resume')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('no bakeoffs') });
});

test('the demo runs five labelled contestants of different strengths', async () => {
  const { bakeoff, output, trials } = scratchCli();
  expect(await bakeoff('demo')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/Simulated:[^]*No clear winner[^]*In home, simulated-birch clearly beats/),
    stderr: expect.stringMatching(/`bakeoff trials \w+ --outcome fail`/),
  });
  const { contestants } = JSON.parse(await output('report', '--format', 'json')) as {
    contestants: { name: string; equalWeighted: { score: number } }[];
  };
  expect(contestants.map(({ name }) => name)).toEqual(Array(5).fill(expect.stringContaining('simulated')));
  expect(new Set(contestants.map(({ equalWeighted }) => equalWeighted.score)).size).toBe(5);
  const third = await trials('--run', '3');
  expect(new Set(third.map(({ outcome }) => outcome))).toEqual(new Set(['pass', 'fail', 'unmeasured']));
});

test('tasks new writes a sound suite and overwrites none', async () => {
  const { bakeoff, output } = scratchCli();
  await output('tasks', 'new', 'mine');
  expect(await output('tasks', 'check', 'mine')).toMatch(/^mine: \d+ cases, sound$/);
  expect(await bakeoff('tasks', 'new', 'mine')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('exists'),
  });
});
