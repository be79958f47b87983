import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { acceptAnswer, offerAnswer } from '#engine/rescore/accept-answer';
import { rescore } from '#engine/rescore/rescore';
import { readResults } from '#engine/results/read-results';
import { claimBakeoff } from '#engine/runner/run-bakeoff';
import { readBakeoff } from '#engine/store/bakeoffs';
import { earlierVerdicts } from '#engine/store/rescoring';
import { saveTags } from '#engine/store/tags';
import { findTrials, readTrial } from '#engine/store/trial-queries';
import { loadSuite, suiteFileOf } from '#engine/suites/load-suite';
import { refreshSuggestions } from '#engine/triage/refresh';
import { lightsSuite, switchLight } from '#test/support/lights';
import { programOrSkip } from '#test/support/programs';
import { only, planFor, scratchEngine } from '#test/support/runs';
import { type Script, scriptedServer } from '#test/support/scripted-server';

const hasSandbox = !!programOrSkip('bwrap');
const light = (room: string) => ({ name: 'set_light', arguments: { room } });
const withCase = (changes: object, suite = lightsSuite(2)) => ({
  ...suite,
  cases: suite.cases.with(0, { ...suite.cases[0]!, ...changes }),
});

async function ran(script: Script, suite: object = lightsSuite(2), file = {}) {
  const server = await scriptedServer(script);
  const engine = scratchEngine();
  const { id, trials, suites } = await engine.run({ ...only(server.url), ...file }, suite);
  const { store } = engine;
  const { source } = suites[0]!;
  const revise = (revised: object) => {
    writeFileSync(source, stringify(revised));
    return rescore(store, id);
  };
  const outcomes = () => [...findTrials(store, id, {})].map(({ outcome }) => outcome);
  const accept = async (trial = trials[0]!.id) =>
    acceptAnswer(store, trial, 0, (await offerAnswer(store, trial, 0)).edit!.digest);
  return { ...engine, server, id, trials, source, revise, outcomes, accept };
}

test('a new key flips trials with no model; tags stay, and scores, suggestions and history follow', async () => {
  const { store, server, id, trials, revise } = await ran(() => ({ calls: [light('room_0!!')] }));
  const score = () => readResults(store, readBakeoff(store, id)).contestants[0]!.pooled?.score;
  const first = trials[0]!.id;
  saveTags(store, new Map([[first, { owner: 'harness', kind: null, note: 'bad key' }]]));
  refreshSuggestions(store, id);
  expect(readTrial(store, first).suggestion).not.toBeNull();
  expect(score()).toBe(0);
  server.close();

  const report = await revise(withCase({ alternatives: [{ calls: [light('room_0!!')] }] }));
  expect(report).toMatchObject({
    rescored: 2,
    flipped: 1,
    stale: 0,
    flips: [{ trial: first, from: 'fail', to: 'pass' }],
  });
  refreshSuggestions(store, id);
  expect(readTrial(store, first)).toMatchObject({
    outcome: 'pass',
    suggestion: null,
    tag: { note: 'bad key' },
    trace: trials[0]!.trace,
  });
  expect(score()).toBe(0.5);
  expect(await rescore(store, id)).toMatchObject({ flipped: 0 });
  expect(earlierVerdicts(store, first)).toMatchObject([{ outcome: 'fail', cause: 'wrong-arguments' }]);
});

test('a changed prompt takes its trials out of the scores until they have run again', async () => {
  const { store, id, revise, outcomes, finish } = await ran(switchLight);
  const report = await revise(withCase({ prompt: 'Light on in the shed' }));
  expect(report).toMatchObject({ rescored: 1, stale: 1, flips: [{ to: 'case-changed' }] });
  expect(outcomes()).toEqual(['pass']);
  expect(readBakeoff(store, id)).toMatchObject({ state: 'paused', contestants: [{ passed: 1 }] });
  expect((await finish({ resume: id })).causes).toEqual(['wrong-arguments', null]);
});

test("a tool's description or result is part of the world, but its strictness is not", async () => {
  const { revise } = await ran(switchLight);
  const suite = lightsSuite(2);
  expect(await revise({ ...suite, tools: [{ ...suite.tools[0], strict_arguments: true }] })).toMatchObject({
    stale: 0,
  });
  expect(await revise({ ...suite, tools: [{ ...suite.tools[0], result: 'done' }] })).toMatchObject({ stale: 2 });
});

test('a trial that was stopped short of a longer key runs again, unless it had already gone wrong', async () => {
  const longer = withCase({ expect: { calls: [light('room 0'), light('hall')] } });
  expect((await (await ran(switchLight)).revise(longer)).flips).toMatchObject([{ to: 'ended-early' }]);
  expect(await (await ran(() => ({ calls: [light('attic')] }))).revise(longer)).toMatchObject({ stale: 0, flipped: 0 });
});

test('a trial that a shorter key would have stopped is judged as far as that', async () => {
  const suite = withCase({ expect: { calls: [light('room 0'), light('hall')] } }, lightsSuite(1));
  const { revise } = await ran(({ turn }) => ({ calls: [light(turn === 0 ? 'room 0' : 'attic')] }), suite);
  expect((await revise(lightsSuite(1))).flips).toMatchObject([{ from: 'fail', to: 'pass' }]);
});

test('a removed case leaves the scores and the work owed, and is owed again when it comes back', async () => {
  const { store, id, trials, revise } = await ran(switchLight);
  expect(await revise(lightsSuite(1))).toMatchObject({ removed: 1, stale: 0 });
  expect(readBakeoff(store, id)).toMatchObject({ state: 'finished', suites: [{ cases: 1 }] });
  expect(readTrial(store, trials[1]!.id).trace).toEqual(trials[1]!.trace);
  await revise(lightsSuite(2));
  expect(readBakeoff(store, id)).toMatchObject({ state: 'paused', suites: [{ cases: 2 }] });
});

test('a broken source, a held lock or a failure midway changes nothing, and a lost source is reported', async () => {
  const { store, id, source, revise, outcomes } = await ran(switchLight);
  await expect(revise(withCase({ expcet: {} }))).rejects.toThrow(/suite.yaml:\d+.*expcet/);
  const wrong = withCase({ expect: { calls: [light('hall')] } });
  const release = claimBakeoff(store, { id, name: 'it' });
  await expect(revise(wrong)).rejects.toThrow('already running');
  release();
  store.sql("CREATE TEMP TRIGGER full BEFORE UPDATE ON suites BEGIN SELECT raise(ABORT, 'disk full'); END").run();
  await expect(revise(wrong)).rejects.toThrow('disk full');
  store.sql('DROP TRIGGER full').run();
  expect(outcomes()).toEqual(['pass', 'pass']);
  rmSync(source);
  expect(await rescore(store, id)).toMatchObject({
    rescored: 2,
    flipped: 0,
    notes: [expect.stringContaining('is gone')],
  });
});

test('accepting an answer shows every flip first, and saves only the edit that it showed', async () => {
  const { store, trials, source, outcomes, accept } = await ran(() => ({ calls: [light('study')] }), lightsSuite(2), {
    runs: 2,
  });
  const { edit } = await offerAnswer(store, trials[0]!.id, 0);
  expect(edit!.report.flips.map(({ run }) => run)).toEqual([1, 2]);
  expect(outcomes()).not.toContain('pass');
  writeFileSync(source, `# Mine\n${readFileSync(source, 'utf8')}`);
  await expect(acceptAnswer(store, trials[0]!.id, 0, edit!.digest)).rejects.toThrow('has changed');
  await accept();
  expect(outcomes()).toEqual(['pass', 'pass', 'fail', 'fail']);
  expect(readFileSync(source, 'utf8')).toMatch(/^# Mine\n[^]*alternatives:\n +- .*room: study/);
});

test('accepting a call that left an argument out does not accept every value for it', async () => {
  const script: Script = ({ body }) => ({ calls: [body.seed! % 2 ? light('attic') : { name: 'set_light' }] });
  const { trials, outcomes, accept } = await ran(script, lightsSuite(1), { runs: 2 });
  await accept(trials.find(({ trace }) => trace!.steps[0]!.reply.calls[0]!.arguments === '{}')!.id);
  expect(outcomes().sort()).toEqual(['fail', 'pass']);
});

test('a call that arrived as text is never offered as a key', async () => {
  const { store, trials } = await ran(() => JSON.stringify(light('room 0')));
  expect(await offerAnswer(store, trials[0]!.id, 0)).toMatchObject({ options: [], edit: null });
});

test('a built-in suite is copied with its fixture, and the bakeoff reads the copy from then on', async () => {
  const { url } = await scriptedServer(() => 'Which list do you mean?');
  const { store, finish } = scratchEngine();
  const { id, trials } = await finish({ plan: planFor({ ...only(url), suites: ['todo'] }), limit: 1 });
  const shipped = readFileSync(suiteFileOf('todo')!, 'utf8');
  const { options, edit } = await offerAnswer(store, trials[0]!.id, 1);
  expect(options).toEqual(['No call, and exactly this reply', 'No call, and any question']);
  expect(await acceptAnswer(store, trials[0]!.id, 1, edit!.digest)).toMatchObject({ flipped: 1, stale: 0 });
  expect(readBakeoff(store, id).suites).toMatchObject([{ source: edit!.file, cases: 1 }]);
  expect(loadSuite(edit!.file, '.').suite.cases[0]).toMatchObject({
    alternatives: expect.arrayContaining([{ calls: [], reply: 'question' }]),
  });
  expect(readFileSync(suiteFileOf('todo')!, 'utf8')).toBe(shipped);
});

test.runIf(hasSandbox)("a code trial's new checks run in the sandbox, without the model", async () => {
  const suite = (...checks: object[]) => ({
    name: 'code',
    kind: 'code',
    cases: [{ id: 'double', prompt: 'Double it.', checks }],
  });
  const spaced = { stdin: '2', stdout: '4', exact: true };
  const { store, server, trials, revise, accept } = await ran(
    () => '```python\nprint(float(input()) ** 2)\n```',
    suite(spaced),
  );
  server.close();
  expect(await accept()).toMatchObject({ flips: [{ to: 'pass' }] });
  expect(await revise(suite({ ...spaced, exact: false }, { stdin: '3', stdout: '6' }))).toMatchObject({
    stale: 0,
    flips: [{ to: 'fail' }],
  });
  expect(readTrial(store, trials[0]!.id).trace!.checks!.map(({ stdout }) => stdout)).toEqual(['4.0\n', '9.0\n']);
});

test.runIf(hasSandbox)("an agent trial's gates follow its key, and a new command runs it again", async () => {
  const suite = (more: object) => ({
    name: 'edits',
    kind: 'agent',
    cases: [{ id: 'a', prompt: 'Write a.txt, then say how many files there are.', expect: { answer: '1' }, ...more }],
  });
  const write = { calls: [{ name: 'write_file', arguments: { path: 'a.txt', content: 'x' } }] };
  const { store, trials, revise, accept } = await ran(({ turn }) => (turn === 0 ? write : 'A single file'), suite({}));
  expect(await accept()).toMatchObject({ flips: [{ to: 'pass' }] });
  await revise(suite({ may_change: ['b.txt'] }));
  expect(readTrial(store, trials[0]!.id).gates).toMatchObject({ 'mutation-scope': false });
  expect((await revise(suite({ expect: { commands: [{ run: 'test -f a.txt' }] } }))).flips).toMatchObject([
    { to: 'check-not-run' },
  ]);
});
