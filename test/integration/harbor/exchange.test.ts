import { mkdirSync, rmSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { atifOf } from '#engine/exchange/atif';
import { importPaths } from '#engine/exchange/import/import-paths';
import { readTrajectory } from '#engine/harbor/read-trajectory';
import { listBakeoffs } from '#engine/store/bakeoffs';
import { findTrials, readTrial } from '#engine/store/trial-queries';
import { unplayedTrace } from '#engine/trial/kinds';
import { everyStep, type Trace } from '#shared/trace';
import { costsOf, type Trial } from '#shared/trial';
import { scratchFolder } from '#test/support/folders';
import { type Ended, harborProblems, realHarbor, trajectoryOf, trialFiles, under } from '#test/support/harbor';
import { scratchEngine } from '#test/support/runs';
import { bwrap } from '#test/support/sandbox';
import { call, play, playIn } from '#test/support/scoring';

const solved = { rewards: { reward: 1 } };

function jobFiles(job: string, trials: [task: string, ended: Ended][]): Record<string, string> {
  const folders = trials.map(([task, ended], index) => under(`${job}/${task}__${index}`, trialFiles(task, ended)));
  return Object.assign({ [`${job}/job.log`]: '', [`${job}/result.json`]: '{}' }, ...folders);
}

async function imported(folder: string, ...paths: string[]) {
  const { store } = scratchEngine();
  await importPaths(
    store,
    paths.map((path) => join(folder, path)),
  );
  return [...findTrials(store, listBakeoffs(store)[0]!.id, {})].map(({ id }) => readTrial(store, id));
}

const trialWith = (trace: Trace | null) =>
  ({ id: 7, bakeoff: 'b', contestant: 'qwen', case: 'c', outcome: 'fail', trace }) as Trial;

test('rewards and exceptions become outcomes', async () => {
  const expected: [string, Ended, string | null][] = [
    ['whole', solved, null],
    ['detailed', { rewards: { reward: 1, style: 0.2 } }, null],
    ['partial', { rewards: { reward: 0.75 } }, 'checks-failed'],
    ['parts', { rewards: { builds: 1, tests: 0 } }, 'checks-failed'],
    ['late', { rewards: { reward: 0 }, exception: 'AgentTimeoutError' }, 'time-limit'],
    ['exited', { ...solved, exception: 'NonZeroAgentExitCodeError' }, null],
    ['none', {}, 'not-scored'],
    ['empty', { rewards: {} }, 'not-scored'],
    ['not-a-number', { rewards: { builds: 1, tests: null } }, 'not-scored'],
    ['late-ungraded', { exception: 'AgentTimeoutError' }, 'not-scored'],
    ['server-down', { rewards: { reward: 0 }, exception: 'APIConnectionError' }, 'server-error'],
    ['unbuilt', { exception: 'RuntimeError', trajectory: null }, 'outside-error'],
  ];
  const files = jobFiles(
    'job',
    expected.map(([task, ended]) => [task, ended]),
  );
  const trials = new Map((await imported(scratchFolder(files), 'job')).map((trial) => [trial.case, trial]));
  expect(expected.map(([task]) => [task, trials.get(task)?.cause])).toEqual(
    expected.map(([task, , cause]) => [task, cause]),
  );
  expect(trials.get('partial')).toMatchObject({
    contestant: 'qwen (terminus-2)',
    domain: 'bench',
    summary: expect.stringContaining('reward 0.75'),
    steps: 2,
    promptTokens: 1900,
    outputTokens: 50,
    totalMs: null,
  });
  expect(trials.get('whole')?.trace?.steps[0]).toMatchObject({
    added: [{ role: 'user', content: 'Count the café logs.' }],
    results: [
      { callId: 'a', content: '' },
      { callId: 'b', content: 'one.log two.log' },
    ],
  });
});

test('attempts become runs, each counted once, and different setups or task versions are not pooled', async () => {
  const at = (hour: number, more: Ended = {}): [string, Ended] => [
    'a',
    { ...solved, startedAt: `2026-05-01T0${hour}:00:00Z`, ...more },
  ];
  const folder = scratchFolder({
    ...jobFiles('jobs/one', [at(2, { rewards: { reward: 0 }, kwargs: { api_base: 'http://127.0.0.1:1' } }), at(1)]),
    ...jobFiles('jobs/two', [
      at(3, { model: 'muse' }),
      at(4, { kwargs: { temperature: 0 } }),
      at(5, { checksum: 'new' }),
    ]),
  });
  const trials = await imported(folder, 'jobs', 'jobs/one/result.json', 'jobs/two/a__0');
  expect(trials.map((trial) => `${trial.contestant}: ${trial.case} ${trial.run} ${trial.outcome}`).sort()).toEqual([
    'muse (terminus-2): a 1 pass',
    'qwen (terminus-2), setup 2: a 1 pass',
    'qwen (terminus-2): a 1 pass',
    'qwen (terminus-2): a 2 fail',
    'qwen (terminus-2): a, version 2 1 pass',
  ]);
});

test('importing a job again, from anywhere, adds nothing', async () => {
  const files = jobFiles('job', [['a', solved]]);
  const { store } = scratchEngine();
  await importPaths(store, [scratchFolder(files)]);
  expect((await importPaths(store, [scratchFolder(files)])).bakeoffs).toMatchObject([{ name: 'job', trials: 0 }]);
  expect(listBakeoffs(store)).toHaveLength(1);
});

test.each<[string, (trial: string) => void, RegExp]>([
  ['an unfinished trial', (trial) => rmSync(join(trial, 'result.json')), /b__1 has no result\.json/],
  [
    'a cut trajectory',
    (trial) => truncateSync(join(trial, 'agent/trajectory.json'), 50),
    /trajectory\.json is not JSON/,
  ],
  ['a huge trajectory', (trial) => truncateSync(join(trial, 'agent/trajectory.json'), 65 * 2 ** 20), /limit of 64 MiB/],
  ['a foreign result', (trial) => writeFileSync(join(trial, 'result.json'), '{}'), /result\.json: task_name: Missing/],
])('%s stops the whole import', async (_name, spoil, message) => {
  const folder = scratchFolder(
    jobFiles('job', [
      ['a', solved],
      ['b', solved],
    ]),
  );
  spoil(join(folder, 'job/b__1'));
  const { store } = scratchEngine();
  await expect(importPaths(store, [join(folder, 'job')])).rejects.toThrow(message);
  expect(listBakeoffs(store)).toEqual([]);
});

test('a trajectory is followed through its own files, and never out of its trial', async () => {
  const said = (message: string, more = {}) => ({ source: 'agent', message, ...more });
  const references = ['summary.json', '../../../secret.json'].map((path) => ({ trajectory_path: path }));
  const first = trajectoryOf(
    [
      { source: 'user', message: [{ type: 'text', text: 'Look.' }, { type: 'image' }] },
      said('one'),
      { source: 'system', message: 'Summarised.', observation: { results: [{ subagent_trajectory_ref: references }] } },
    ],
    { continued_trajectory_ref: 'next.json' },
  );
  const next = trajectoryOf([said('one', { is_copied_context: true }), said('two')], {
    continued_trajectory_ref: 'trajectory.json',
  });
  const folder = scratchFolder({
    ...jobFiles('job', [['a', { ...solved, trajectory: first }]]),
    'job/a__0/agent/next.json': JSON.stringify(next),
    'job/a__0/agent/summary.json': JSON.stringify(trajectoryOf([said('summary')])),
    'secret.json': JSON.stringify(trajectoryOf([said('secret')])),
  });
  rmSync(join(folder, 'job/a__0/verifier/test-stdout.txt'));
  symlinkSync(join(folder, 'secret.json'), join(folder, 'job/a__0/verifier/test-stdout.txt'));
  const trace = (await imported(folder, 'job'))[0]!.trace!;
  expect(everyStep(trace).map(({ step }) => step.reply.text)).toEqual(['one', 'summary', 'two']);
  expect(trace.steps[0]?.added[0]?.content).toBe('Look.\n[image]');
  expect(JSON.stringify(trace)).not.toContain('secret');
});

test('what the model said and did survives an export and an import', async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'agent'));
  const text = fc.string({ unit: 'binary' });
  const lookup = fc.record({
    text,
    reasoning: text,
    calls: fc.array(
      text.map((name) => call('get_lamps', { name })),
      { minLength: 1, maxLength: 3 },
    ),
  });
  const essence = ({ steps }: Pick<Trace, 'steps'>) =>
    steps.map(({ added, reply, results }) => [
      added,
      reply.text,
      reply.reasoning,
      reply.calls,
      results.map(({ content }) => content),
    ]);
  await fc.assert(
    fc.asyncProperty(fc.array(lookup, { maxLength: 3 }), async (replies) => {
      const { trace } = await play({ expect: { calls: [call('ring')] } }, ...replies, 'Done.');
      writeFileSync(join(folder, 'agent/trajectory.json'), atifOf(trialWith(trace)));
      expect(essence(readTrajectory(folder, 'agent')!)).toEqual(essence(trace));
    }),
    { numRuns: 30 },
  );
});

test.skipIf(!realHarbor || !bwrap)("Harbor's validator accepts every kind of trial", async () => {
  const key = { expect: { calls: [call('ring')] } };
  const agent = { kind: 'agent' };
  const edit = { files: { a: 'old' }, expect: { files: { a: { contains: 'new' } } } };
  const write = [call('write_file', { path: 'a', content: 'new' })];
  const delegate = [call('delegate', { task: 'Write it.' })];
  const played = await Promise.all([
    play(
      {
        ...key,
        history: [
          { role: 'user', content: 'Hi' },
          { role: 'assistant', content: 'Hello' },
        ],
      },
      [call('get_lamps')],
      [call('ring')],
    ),
    play(key, { text: 'Cut in half \ud83d', calls: [call('ring', '{"volume": '), call('', '[1]')] }),
    playIn({ kind: 'code' }, { checks: [{ stdout: '1' }] }, '```python\nprint(1)\n```'),
    playIn(agent, edit, delegate, write, 'Wrote.', delegate, 'Again.', 'Done.'),
    playIn(agent, { ...edit, faults: [{ kind: 'empty-reply', step: 1 }] }, write, 'Done.'),
  ]);
  const unplayed = unplayedTrace({ cause: 'load-failed', message: 'No model.' });
  const trials = [
    ...[...played.map(({ trace }) => trace), unplayed, null].map(trialWith),
    ...(await imported(scratchFolder(jobFiles('job', [['a', { rewards: { reward: 0.5 } }]])), 'job')),
  ];
  const documents = trials.map(atifOf);
  expect(JSON.parse(documents[1]!).steps.at(-1).tool_calls[0].extra).toEqual({ malformed_arguments: '{"volume": ' });
  expect(JSON.parse(documents[3]!).subagent_trajectories).toHaveLength(2);
  expect(JSON.parse(documents[7]!)).toMatchObject({
    final_metrics: { total_prompt_tokens: costsOf(trials[7]!.trace).promptTokens },
    extra: { checks: [{ rewards: { reward: 0.5 } }] },
  });
  const spoilt = documents[0]!.replace('"step_id": 1', '"step_id": 5');
  const problems = await harborProblems([...documents, spoilt].map((text) => ['trajectory', text]));
  expect(problems.map((each) => each.length > 0 && each)).toEqual([
    ...documents.map(() => false),
    [expect.stringContaining('step_id')],
  ]);
});
