import { describe, expect, test } from 'vitest';
import { startRun } from '#engine/runner/start-run';
import { requestAt, requestBody } from '#shared/trace';
import { setEnv } from '#test/support/nvidia-smi';
import { RENAME, renameSuite, running, smallAgent } from '#test/support/own-agent';
import { only, planFor, scratchEngine } from '#test/support/runs';
import { bwrap } from '#test/support/sandbox';
import { errorAnswer, type Script, scriptedServer } from '#test/support/scripted-server';

const harness = { command: ['./agent.mjs', '{prompt}'] };

async function play(script: Script, { file = {}, suite = renameSuite(), agent = smallAgent, contestant = {} } = {}) {
  const server = await scriptedServer(script);
  const bakeoff = { ...only(server.url, { harness, ...contestant }), ...file };
  const result = await scratchEngine().run(bakeoff, suite, { 'agent.mjs': agent });
  return { ...result, server, trial: result.trials[0]!, trace: result.trials[0]!.trace! };
}

describe.runIf(bwrap)('a command as the harness', () => {
  test('its requests become a trace that rebuilds them, with results and changes at their steps', async () => {
    const file = { sampling: { temperature: 0.3, max_tokens: 500 } };
    const { trial, trace, server } = await play(running(['cat page.html', RENAME]), { file });
    expect(trial.outcome).toBe('pass');
    const sent = server.requests.map(({ body }) => body);
    expect(trace.steps.map((_step, index) => requestBody(requestAt(trace, index)))).toEqual(sent);
    expect(sent[2]).toMatchObject({
      model: 'scripted',
      temperature: 0.3,
      max_tokens: 500,
      tool_choice: 'auto',
      seed: sent[0]!.seed,
    });
    expect(sent[2]!.messages[0]!.role).toBe('developer');
    expect(trace.steps.map(({ added }) => added.length)).toEqual([2, 2, 2]);
    expect(trace.steps[0]!.results).toMatchObject([{ content: '<h1>Old</h1>', changes: [] }]);
    expect(trace.steps[1]!.results[0]!.changes).toMatchObject([{ after: { content: '<h1>Atlas</h1>' } }]);
    expect(trial.verdict!.gates).toMatchObject({
      'mutation-scope': true,
      'approval-integrity': null,
      'read-evidence': null,
    });
    expect(trial.verdict!.kpis).toMatchObject({ steps: 3, recoveries: 0 });
  });

  test('it sees neither the key, the suite beside it, nor the server itself', async () => {
    setEnv('BOX_KEY', 'the-real-key');
    const look = () =>
      `env; ls $(dirname $(pgrep -af agent.mjs | grep -o '/tmp/[^ ]*agent.mjs' | head -1)); : >/dev/tcp/127.0.0.1/${server.port}`;
    const server = await scriptedServer((asked) => running([look()])(asked));
    const { trials } = await scratchEngine().run(only(server.url, { harness, api_key_env: 'BOX_KEY' }), renameSuite(), {
      'agent.mjs': smallAgent,
    });
    const { content } = trials[0]!.trace!.steps[0]!.results[0]!;
    expect(content).toMatch(/^agent\.mjs$/m);
    expect(content).toContain('Connection refused');
    expect(content).not.toMatch(/the-real-key|\[key\]|suite\.yaml/);
    expect(server.requests[0]!.headers.authorization).toBe('Bearer the-real-key');
    expect(trials[0]!.cause).toBe('false-done');
  });

  test('a title that it asks for afterwards is not its answer', async () => {
    const title = `await fetch(process.env.OPENAI_BASE_URL + '/chat/completions', {
      method: 'POST', body: JSON.stringify({ messages: [{ role: 'user', content: 'Title?' }] }) }).then((r) => r.text());`;
    const script: Script = ({ prompt }) => (prompt === 'Title?' ? { text: 'A chat about', finish: 'length' } : '42');
    const { trial, trace } = await play(script, {
      agent: smallAgent + title,
      suite: renameSuite({ expect: { answer: 42 } }),
    });
    expect([trial.outcome, trace.steps.length]).toEqual(['pass', 2]);
  });

  test('trials that run at once stay apart', async () => {
    const suite = renameSuite(...['A', 'B', 'C'].map((prompt) => ({ prompt })));
    const script: Script = (asked) => running([`echo ${asked.prompt}; ${RENAME}`])(asked);
    const { trials } = await play(script, { suite, file: { concurrency: 3 } });
    expect(trials.map(({ trace }) => trace!.steps[0]!.results[0]!.content).sort()).toEqual(['A\n', 'B\n', 'C\n']);
    expect(trials.map(({ outcome, trace }) => [outcome, trace!.steps.length])).toEqual(Array(3).fill(['pass', 2]));
  });

  test.each([
    [{ steps: 2 }, 'true', 'step-limit'],
    [{ tokens: 15 }, 'true', 'token-limit'],
    [{ seconds: 4 }, 'sleep 60', 'time-limit'],
  ])('the budget %j ends it by name', async (limits, second, cause) => {
    const { trial, trace } = await play(running(['true', second, RENAME]), { file: { limits } });
    expect([trial.outcome, trial.cause, trace.steps.length]).toEqual(['fail', cause, 2]);
  });

  test('a passing fault of the server is retried, and a lasting one is unmeasured', async () => {
    let faults = 1;
    const once = await play((asked) => (faults-- > 0 ? errorAnswer(500, 'oops') : running([RENAME])(asked)));
    expect([once.trial.outcome, once.trace.steps[0]!.retries.length]).toEqual(['pass', 1]);
    const always = await play(() => errorAnswer(500, 'oops'));
    expect([always.trial.outcome, always.trial.cause]).toEqual(['unmeasured', 'server-error']);
  });

  test('a crash after the first request is judged on the workspace', async () => {
    const { trial, trace } = await play(running([`${RENAME} # then crash`]));
    expect([trial.outcome, trace.agent!.exitCode]).toEqual(['pass', 3]);
    expect((await play(running(['true # then crash']))).trial.cause).toBe('checks-failed');
  });

  test.each([
    ['#!/bin/sh\necho bad config >&2; exit 2', 'agent-failed', 'bad config'],
    ['#!/bin/sh\nno-such-helper', 'program-missing', 'no-such-helper'],
    ['#!/usr/bin/env no-such-runtime', 'agent-missing', 'no-such-runtime is not on PATH'],
  ])('%j is unmeasured, with what it said', async (agent, cause, said) => {
    const { trial, server } = await play(running([RENAME]), { agent });
    expect([trial.outcome, trial.cause, server.requests.length]).toEqual(['unmeasured', cause, 0]);
    expect(trial.summary).toContain(said);
  });

  test('a scenario about what cannot be observed is unmeasured', async () => {
    const suite = renameSuite(
      { user_answer: 'Atlas.' },
      { approval: 'deny' },
      { expect: { route: [{ tool: 'run' }] } },
      { approval: 'allow' },
    );
    const { causes } = await play(running([RENAME]), { suite });
    expect(causes.map(String).sort()).toEqual(['not-observable', 'not-observable', 'not-observable', 'null']);
  });

  test('a scenario that only adds a gate which cannot be observed is judged on its workspace', async () => {
    const suite = renameSuite({
      must_read: ['page.html'],
      expect: { asks: false, files: { 'page.html': { contains: 'Atlas' } } },
    });
    const { trial } = await play(running([RENAME]), { suite });
    expect([trial.outcome, trial.gates?.['read-evidence']]).toEqual(['pass', null]);
  });

  test.each([
    [1, 'expect no rank. To rank it, leave out edits.'],
    [10, 'They are in edits.'],
  ])('one such scenario beside %i others is explained before any request', async (others, said) => {
    const server = await scriptedServer(running([RENAME]));
    const contestants = [
      { name: 'first', url: server.url },
      { name: 'mine', url: server.url, harness: { command: ['sh', '-c', 'true'] } },
    ];
    const suite = renameSuite({ approval: 'deny' }, ...Array.from({ length: others }, () => ({})));
    const heard: [string, number][] = [];
    const abort = new AbortController();
    const onNotice = (text: string) => {
      heard.push([text, server.requests.length]);
      abort.abort();
    };
    const started = await startRun(
      scratchEngine().store,
      { plan: planFor({ contestants }, suite) },
      { signal: abort.signal, onNotice },
    );
    const bakeoff = await started.finished;
    expect(heard[0]).toEqual([expect.stringContaining(`mine: 1 of ${others + 1} scenarios will be unmeasured`), 0]);
    expect(bakeoff.contestants[1]?.notices).toEqual([expect.stringContaining(said)]);
  });

  test("an identity holds the agent's content and not its place", async () => {
    const server = await scriptedServer(running([RENAME]));
    const engine = scratchEngine();
    const plan = (agent: string) => planFor(only(server.url, { harness }), renameSuite(), { 'agent.mjs': agent });
    const { id, contestants } = await engine.finish({ plan: plan(smallAgent) });
    expect(JSON.stringify(contestants[0]!.configuration)).not.toContain('bakeoff-test-');
    await engine.finish({ plan: plan(smallAgent), into: id });
    await expect(engine.finish({ plan: plan(`${smallAgent}// edited`), into: id })).rejects.toThrow('agent_hash');
  });
});

test("a case's own mount may not hold its suite", () => {
  expect(() => planFor(only('http://127.0.0.1:1/v1'), renameSuite({ mounts: ['.'] }))).toThrow(
    /would show .*suite\.yaml/,
  );
});

test('other kinds of suite, aids and a mount that holds the suite are refused', () => {
  const file = (more: object) => only('http://127.0.0.1:1/v1', { harness: { ...harness, ...more } });
  expect(() => planFor(file({}))).toThrow('only suites of the kind `agent`');
  expect(() => planFor(file({ trim_context: true }), renameSuite())).toThrow('Remove `trim_context`');
  expect(() => planFor(file({ mounts: ['.'] }), renameSuite())).toThrow(/would show .*suite\.yaml/);
});
