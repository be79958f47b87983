import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { disclose } from '#engine/exchange/bundle/disclose';
import { checkHarbor } from '#engine/harbor/means';
import { createBakeoff } from '#engine/runner/enter-plan';
import { readPlan } from '#engine/runner/read-plan';
import { listBakeoffs, readBakeoff, requestStop } from '#engine/store/bakeoffs';
import { loadSuite } from '#engine/suites/load-suite';
import { scratchCli, yamlFolder } from '#test/support/cli';
import { scratchFolder } from '#test/support/folders';
import { harborProblems, realHarbor, standInHarbor, taskFiles, trialFiles } from '#test/support/harbor';
import { setEnv } from '#test/support/nvidia-smi';
import { only, scratchEngine } from '#test/support/runs';
import { errorAnswer, llamaProps, type Script, scriptedServer } from '#test/support/scripted-server';
import { bareMachine } from '#test/support/setup';

const KEY = 'sk-real-key-of-the-box';
const solved = { rewards: { reward: 1 } };
const twoTasks = { ...taskFiles('a', solved), ...taskFiles('b', solved) };
const suites = [{ format: 'harbor', path: 'bench' }];
const never = new Promise<never>(() => {});

async function setUp(script: Script, tasks: Record<string, string>, file: object = {}) {
  const harbor = standInHarbor();
  const server = await scriptedServer((asked) => (asked.isPreflight ? 'hi' : script(asked)), { props: llamaProps() });
  const env = { ...harbor.env, BOX: KEY };
  const bakeoff = { runs: 1, concurrency: 1, suites, ...only(server.url, { api_key_env: 'BOX' }), ...file };
  const files = { 'bakeoff.yaml': bakeoff, ...tasks };
  for (const [name, value] of Object.entries(env)) setEnv(name, value);
  const folder = yamlFolder(files);
  const asked = () => server.requests.filter(({ isPreflight }) => !isPreflight);
  return { ...scratchEngine(), ...harbor, asked, env, files, folder, plan: readPlan(join(folder, 'bakeoff.yaml')) };
}

function isAlive(pid: number | undefined) {
  try {
    return process.kill(pid!, 0);
  } catch {
    return false;
  }
}

test('each way that a Harbor trial can end becomes the right outcome', async () => {
  const tasks = {
    ...taskFiles('crashed', { crash: 'No space left on device' }),
    ...taskFiles('late', { rewards: { reward: 0 }, exception: 'AgentTimeoutError' }),
    ...taskFiles('late-but-done', { ...solved, exception: 'AgentTimeoutError' }),
    ...taskFiles('partial', { rewards: { reward: 0.5 } }),
    ...taskFiles('solved', solved),
    ...taskFiles('unasked', { ...solved, isSilent: true }),
    ...taskFiles('ungraded', { exception: 'RewardFileNotFoundError' }),
  };
  const { finish, plan } = await setUp(() => 'done', tasks);
  const { trials } = await finish({ plan });
  expect(trials.map((trial) => [trial.case, trial.outcome, trial.cause])).toEqual([
    ['crashed', 'unmeasured', 'outside-error'],
    ['late', 'fail', 'time-limit'],
    ['late-but-done', 'pass', null],
    ['partial', 'fail', 'checks-failed'],
    ['solved', 'pass', null],
    ['unasked', 'unmeasured', 'agent-failed'],
    ['ungraded', 'unmeasured', 'not-scored'],
  ]);
  expect(trials[0]?.summary).toContain('No space left on device');
  expect(trials[3]).toMatchObject({
    steps: 1,
    verdict: { differences: [{ at: 'reward', expected: 1, got: 0.5 }] },
    trace: { checks: [{ rewards: { reward: 0.5 }, stdout: '3 tests ran\n' }] },
  });
});

test("the contestant's sampling, seeds and retries hold, and Harbor never has its key", async () => {
  let requests = 0;
  const script = () => (++requests === 1 ? errorAnswer(500, 'Hiccup') : 'done');
  const { finish, plan, asked, given } = await setUp(script, twoTasks, { runs: 2, sampling: { temperature: 0.3 } });
  const { trials } = await finish({ plan, limit: 1 });
  expect(trials.map(({ outcome, trace }) => [outcome, trace?.steps[0]?.retries.length])).toEqual([
    ['pass', 1],
    ['pass', 0],
  ]);
  for (const { body, headers } of asked())
    expect([body.temperature, headers.authorization]).toEqual([0.3, `Bearer ${KEY}`]);
  expect(new Set(asked().map(({ body }) => body.seed)).size).toBe(2);
  expect(JSON.stringify(given())).not.toContain(KEY);
  const { env, args, config } = given()[0]!;
  expect(env.HARBOR_TELEMETRY).toBe('off');
  expect(JSON.stringify([args, config])).not.toContain(env.OPENAI_API_KEY);
  expect(existsSync(config.jobs_dir)).toBe(false);
});

test('work is graded after a budget runs out, and a refused key is no fault of the model', async () => {
  const tasks = { ...taskFiles('a', solved), ...taskFiles('b', { rewards: { reward: 0 } }) };
  for (const [limits, cause] of [
    [{ steps: 2 }, 'step-limit'],
    [{ tokens: 5 }, 'token-limit'],
  ] as const) {
    const { finish, plan } = await setUp(() => 'ls', tasks, { limits });
    expect((await finish({ plan })).causes).toEqual([null, cause]);
  }
  const { finish, plan } = await setUp(() => errorAnswer(401, 'Invalid API Key'), taskFiles('a', solved));
  expect((await finish({ plan })).causes).toEqual(['key-refused']);
});

test('a pause keeps the trial in flight, a cancel lets Harbor tidy up, and a resume runs only what is owed', async () => {
  let stop: 'pause' | 'cancel' | null = 'pause';
  const { store, finish, plan, given, folder } = await setUp(() => {
    if (stop) requestStop(store, 'latest', stop);
    return stop === 'cancel' ? never : 'done';
  }, twoTasks);
  expect(await finish({ plan })).toMatchObject({ state: 'paused', causes: [null] });
  stop = 'cancel';
  expect(await finish({ resume: 'latest' })).toMatchObject({ state: 'cancelled', causes: [null] });
  expect([given()[2]?.cleanedUp, isAlive(given()[1]?.pid)]).toEqual([true, false]);

  stop = null;
  writeFileSync(join(folder, 'bench/b/instruction.md'), 'Do less.\n');
  await expect(finish({ resume: 'latest' })).rejects.toThrow(/bench.b has changed/);
  writeFileSync(join(folder, 'bench/b/instruction.md'), 'Do b.\n');
  expect(await finish({ resume: 'latest' })).toMatchObject({ state: 'finished', causes: [null, null] });
  expect(given().filter(({ pid }) => pid)).toHaveLength(3);
});

test('Harbor does not outlive a killed Bakeoff, and its proxy serves nobody else', async () => {
  const { files, env, given, asked } = await setUp(() => never, twoTasks);
  const run = scratchCli(files, { ...env, TMPDIR: scratchFolder() }).bakeoff('run', 'bakeoff.yaml');
  await expect.poll(() => asked().length).toBe(1);
  expect((await fetch(`${given()[0]?.env.OPENAI_BASE_URL}/models`)).status).toBe(401);
  run.kill('SIGKILL');
  await expect.poll(() => isAlive(given()[0]?.pid)).toBe(false);
});

test('a missing Harbor or container engine is named before anything starts, and by the doctor', async () => {
  const { start, plan, store, asked, env } = await setUp(() => 'done', twoTasks);
  expect(await checkHarbor()).toMatchObject({ status: 'ok', found: expect.stringMatching(/stand-in at .*Docker/) });
  setEnv('PATH', standInHarbor('echo "No daemon here" >&2; exit 1').env.PATH);
  await expect(start({ plan })).rejects.toThrow(/Docker does not answer.*No daemon here/);
  expect(await checkHarbor()).toMatchObject({ status: 'warning', fix: expect.stringContaining('docker info') });
  bareMachine();
  await expect(start({ plan })).rejects.toThrow('uv tool install harbor');
  expect((await checkHarbor()).found).toContain('Not installed');
  setEnv('BAKEOFF_HARBOR', join(env.PYTHON_STAND_IN_LOG, '../harbor'));
  await expect(start({ plan })).rejects.toThrow('Docker is not installed');
  expect([listBakeoffs(store), asked()]).toEqual([[], []]);
});

test('whoever is asked to allow a shared bakeoff is told what Harbor would run', async () => {
  const { store, plan } = await setUp(() => 'done', twoTasks, { suites: [{ ...suites[0], agent: 'mine:Agent' }] });
  const { parts } = disclose(store, readBakeoff(store, createBakeoff(store, plan)));
  expect(Object.fromEntries(parts.at(-1)!.facts)).toMatchObject({
    Runs: expect.stringContaining('outside'),
    Agent: 'mine:Agent',
  });
});

test('a suite is a task folder or a folder of them, and a wrong one is explained', () => {
  const folder = scratchFolder({
    ...twoTasks,
    'bench/notes/README.md': '',
    'old/a/task.yaml': '',
    'broken/task.toml': 'version = "1.0"\n[agent\n',
    'staged/task.toml': '\uFEFF[[steps]]\r\nname = "one"\r\n[[steps]]\r\nname = "two"\r\n',
    'staged/steps/one/instruction.md': 'First.\r\n',
    'staged/steps/two/instruction.md': 'Second.',
  });
  const load = (path: string, more = {}) => loadSuite({ format: 'harbor', path, ...more }, folder);
  expect(load('bench').suite.cases).toMatchObject([
    { id: 'a', prompt: 'Do a.', tags: ['files', 'shell'] },
    { id: 'b' },
  ]);
  expect(loadSuite('./bench/b', folder).suite.cases).toMatchObject([{ id: 'b' }]);
  expect(load('staged').suite.cases[0]?.prompt).toBe('First.\n\nSecond.');
  const chosen = load('bench', { agent: 'mine:Agent', time_factor: 2.5 });
  expect(loadSuite(chosen.source, '/').suite).toEqual(chosen.suite);
  expect(() => load('old')).toThrow('harbor task migrate');
  expect(() => load('broken')).toThrow(/task\.toml:2: /);
  expect(() => load('bench/notes')).toThrow('has no task.toml');
});

test.skipIf(!realHarbor)("the real package accepts Bakeoff's job and the stand-in's files", async () => {
  const { finish, plan, given } = await setUp(() => 'done', taskFiles('a', solved), {
    suites: [{ ...suites[0], time_factor: 4 }],
  });
  await finish({ plan });
  const files = trialFiles('a', { ...solved, exception: 'AgentTimeoutError' });
  expect(
    await harborProblems([
      ['job', JSON.stringify(given()[0]?.config)],
      ['result', files['result.json']!],
      ['trajectory', files['agent/trajectory.json']!],
    ]),
  ).toEqual([[], [], []]);
});
