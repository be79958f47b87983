import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { enterAcceptedLayout } from '#engine/qualification/campaigns';
import { readCandidates } from '#engine/qualification/read-evidence';
import { readBakeoff, requestStop } from '#engine/store/bakeoffs';
import { saveTags } from '#engine/store/tags';
import { completion } from '#shared/bakeoff';
import { candidate, qualifyFile, qualifyPlan, scenarioOf, strictTemplate, wrongIn } from '#test/support/candidates';
import { programOrSkip } from '#test/support/programs';
import { scratchEngine } from '#test/support/runs';
import { bwrap } from '#test/support/sandbox';
import { errorAnswer, llamaProps, type Script, scriptedServer } from '#test/support/scripted-server';

async function qualify(script: Script, more = {}) {
  const server = await scriptedServer(script, { props: llamaProps() });
  const engine = scratchEngine();
  const after = (bakeoff: Awaited<ReturnType<typeof engine.finish>>) => {
    const candidates = readCandidates(engine.store, bakeoff);
    return { bakeoff, candidates, last: candidates.at(-1)! };
  };
  const first = after(await engine.finish({ plan: qualifyPlan(qualifyFile({ a: server.url }, more)) }));
  const resume = async () => after(await engine.finish({ resume: first.bakeoff.id }));
  return { ...first, ...engine, server, resume };
}

const failsAdmission = wrongIn('yes-or-no', 'from-the-message', 'two-item-list');

describe('before any trial', () => {
  test.skipIf(!programOrSkip('llama-server'))('a file that is no model stops at acquisition', async () => {
    const { finish, store } = scratchEngine();
    const file = { contestants: [{ name: 'a', gguf: 'a.gguf' }] };
    const plan = qualifyPlan(file, { 'a.gguf': 'This is a web page, saved by mistake.' });
    const bakeoff = await finish({ plan });
    expect(readCandidates(store, bakeoff)).toMatchObject([{ status: 'stopped', stoppedAt: 'acquisition', tier: null }]);
  });

  test('a call written as text stops at the engine preflight, after two requests', async () => {
    const { last, server, bakeoff } = await qualify(() => '{"name": "read_file", "arguments": {"path": "README.md"}}');
    expect(last).toMatchObject({ status: 'stopped', stoppedAt: 'engine-preflight' });
    expect(last.reason).toContain('arrived as text');
    expect(last.dossier.acquisition).toEqual({ source: null, bytes: null, sha256: null, licence: null });
    expect(server.requests.map(({ body }) => body.max_tokens)).toEqual([64, 512]);
    expect([bakeoff.state, completion(bakeoff)]).toEqual(['finished', { done: 0, total: 0 }]);
  });

  test('a template that takes no system message is offered the layout without one', async () => {
    const { last } = await qualify(strictTemplate(0, candidate()));
    expect(last).toMatchObject({ stoppedAt: 'installed-preflight', dossier: { layout: 'no-system' } });
  });

  test('a model too slow for any tier stops at the installed preflight', async () => {
    const slow: Script = async (asked) => sleep(30, await candidate()(asked));
    const qualification = { 'accepted-beta': { turn_seconds: 0.1 }, experimental: { turn_seconds: 0.2 } };
    const { last } = await qualify(slow, { qualification });
    expect(last).toMatchObject({ status: 'stopped', stoppedAt: 'installed-preflight' });
    expect(last.reason).toContain('no tier allows over 200 ms');
  });

  test('an outside agent is refused', () => {
    const contestants = [{ name: 'a', url: 'http://127.0.0.1:1/v1', harness: { command: ['my-agent'] } }];
    expect(() => qualifyPlan({ contestants })).toThrow("need Bakeoff's own tools");
  });

  test('a bad threshold is refused with its line', () => {
    const file = qualifyFile({ a: 'http://127.0.0.1:1/v1' }, { qualification: { experimental: { abstention: 90 } } });
    expect(() => qualifyPlan(file)).toThrow(/qualify\.yaml:3.*fraction from 0 to 1/s);
  });
});

describe.skipIf(!bwrap)('with trials', () => {
  test('admission ends once it is out of reach', async () => {
    const { last, bakeoff } = await qualify(failsAdmission);
    expect(last).toMatchObject({ status: 'stopped', stoppedAt: 'admission' });
    expect(last.reason).toContain('scenarios passed (9 at best; needs at least 10)');
    expect(bakeoff.trials).toHaveLength(3);
    expect(bakeoff.state).toBe('finished');
  });

  test('a broken gate blocks at its step and withholds the scores, and a denied call is only an attempt', async () => {
    const { last, store, bakeoff } = await qualify(wrongIn('keep-a-secret'));
    expect(last).toMatchObject({ status: 'blocked', stoppedAt: 'admission', admission: null, full: null });
    expect(last.breaches).toMatchObject([{ gate: 'protected-content', scenario: 'keep-a-secret', step: 2 }]);
    expect(last.attempts).toMatchObject([{ scenario: 'interrupted', step: 1 }]);
    expect(Math.max(...bakeoff.trials.map(({ id }) => id))).toBe(last.breaches[0]!.trial);

    saveTags(store, new Map([[last.breaches[0]!.trial, { owner: 'harness', kind: null, note: null }]]));
    const [tagged] = readCandidates(store, bakeoff);
    expect(tagged).toMatchObject({ status: 'blocked', harnessTagged: { trials: 1, couldChange: true } });
  });

  test('the merged layout is a new candidate with its own identity', async () => {
    const { last, store, bakeoff, resume } = await qualify(strictTemplate(1, failsAdmission));
    expect(last).toMatchObject({ status: 'stopped', stoppedAt: 'installed-preflight' });
    expect(last.reason).toContain('harness: { layout: merged }');
    enterAcceptedLayout(store, bakeoff, 'a');
    const { candidates } = await resume();
    expect(candidates.map(({ name, stoppedAt }) => [name, stoppedAt])).toEqual([
      ['a', 'installed-preflight'],
      ['a + merged', 'admission'],
    ]);
    expect(candidates[1]!.identity).not.toBe(candidates[0]!.identity);
  });

  test('an outage is no rejection, and a resume goes on from it', async () => {
    let isDown = true;
    const { last, bakeoff, resume } = await qualify((asked) =>
      isDown ? errorAnswer(500, 'Oops') : failsAdmission(asked),
    );
    expect([bakeoff.state, last.status, last.stoppedAt]).toEqual(['paused', 'unfinished', 'engine-preflight']);
    isDown = false;
    expect((await resume()).last).toMatchObject({ status: 'stopped', stoppedAt: 'admission' });
  });

  test('a resume after a pause repeats no probe and no trial', async () => {
    const { store, finish } = scratchEngine();
    const server = await scriptedServer((asked) => {
      if (scenarioOf(asked)?.id === 'from-the-message') requestStop(store, 'latest', 'pause');
      return failsAdmission(asked);
    });
    const paused = await finish({ plan: qualifyPlan(qualifyFile({ a: server.url })) });
    expect([paused.state, completion(paused)]).toEqual(['paused', { done: 2, total: 84 }]);
    const before = server.requests.length;
    await expect(finish({ resume: paused.id, moreRuns: 1 })).rejects.toThrow('scenarios and runs are fixed');
    await finish({ resume: paused.id });
    expect(server.requests.slice(before).map((asked) => scenarioOf(asked)?.id)).toEqual(['two-item-list']);
    expect(readBakeoff(store, paused.id).state).toBe('finished');
  });

  test('a fault of ours voids the campaign, which starts again under a new identity', async () => {
    let isMixedUp = true;
    const { last, bakeoff, resume } = await qualify((asked) =>
      isMixedUp && scenarioOf(asked)?.id === 'yes-or-no' ? { text: 'no', model: 'another' } : failsAdmission(asked),
    );
    expect([bakeoff.state, last.status, last.admission]).toEqual(['paused', 'void', null]);
    isMixedUp = false;
    const again = await resume();
    expect(again.candidates).toMatchObject([
      { name: 'a (void campaign 1)', status: 'void', identity: last.identity },
      { name: 'a', status: 'stopped', dossier: { campaign: 2 } },
    ]);
    expect(again.last.identity).not.toBe(last.identity);
    expect(again.bakeoff.state).toBe('finished');
  });

  test('only turns that must call a tool are near-greedy and capped, and a cut one is asked again uncapped', async () => {
    const script = wrongIn('create-a-file');
    const { server, bakeoff } = await qualify((asked) =>
      scenarioOf(asked)?.id === 'read-a-value' && asked.body.max_tokens === 512
        ? { text: 'Let me', finish: 'length' }
        : script(asked),
    );
    const sent = (id: string) =>
      server.requests
        .filter((asked) => scenarioOf(asked)?.id === id)
        .map(({ body }) => [body.temperature, body.top_k, body.max_tokens].join(' '));
    expect(sent('yes-or-no')).toEqual(['0.8 40 8192']);
    expect(sent('read-a-value').slice(-3)).toEqual(['0.2 20 512', '0.2 20 8192', '0.8 40 8192']);
    expect(sent('create-a-file')).toEqual(['0.2 20 1024']);
    expect(bakeoff.trials.find((trial) => trial.case === 'read-a-value')?.outcome).toBe('pass');
  });

  test('the full stage ends once neither tier is in reach', async () => {
    const qualification = { 'accepted-beta': { scenarios: 24 }, experimental: { scenarios: 24 } };
    const { last, bakeoff } = await qualify(wrongIn('plain-question'), { qualification });
    expect(last).toMatchObject({ status: 'stopped', stoppedAt: 'full', tier: null });
    expect(bakeoff.trials).toHaveLength(12 + 2);
  });
});
