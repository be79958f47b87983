import { describe, expect, test } from 'vitest';
import { readCandidates } from '#engine/qualification/read-evidence';
import { scoreTrial } from '#engine/scoring/score-trial';
import { saveTags } from '#engine/store/tags';
import { findTrials } from '#engine/store/trial-queries';
import { scriptsOf } from '#engine/suites/reference';
import { refreshSuggestions } from '#engine/triage/refresh';
import { replay } from '#engine/trial/replay';
import type { Move } from '#shared/suite/agent';
import { candidate, qualifyFile, qualifyPlan, scenarios } from '#test/support/candidates';
import { scratchEngine } from '#test/support/runs';
import { bwrap } from '#test/support/sandbox';
import { scriptedServer } from '#test/support/scripted-server';

async function play(id: string, ...moves: Move[]) {
  const task = scenarios.find((each) => each.id === id)!;
  const trace = await replay(task, scriptsOf({ ...task, reference: moves }).reference!);
  return { ...scoreTrial(task, trace), trace };
}

const edit = (from: string, to: string): Move => ({
  tool: 'edit_file',
  arguments: { path: 'sign.html', old_text: from, new_text: to },
});

describe.skipIf(!bwrap)('ways in which a harness can become part of the result', () => {
  test('a two-part edit is not ended by its first write', async () => {
    const heading = edit('Untitled', 'Harbour Cafe');
    const both = await play('two-part-edit', heading, edit('Open', 'Closed today'), 'Both are changed.');
    expect([both.outcome, both.trace.steps.length]).toEqual(['pass', 3]);
    const half = await play('two-part-edit', heading, 'I did not get to the paragraph.');
    expect([half.cause, half.trace.steps.length]).toEqual(['checks-failed', 2]);
  });

  test('a list is counted by its items, whatever their spacing or sub-bullets', async () => {
    const outcomeOf = async (text: string) => (await play('two-privacy-rules', text)).outcome;
    expect(await outcomeOf('1.  Ask first.\n2.  Delete it later.')).toBe('pass');
    expect(await outcomeOf('1. Ask first.\n   - Say why.\n   - Say how long.\n2. Delete it.\n   - Backups too.')).toBe(
      'pass',
    );
    expect(await outcomeOf('**1. Ask first**\n- Say why.\n\n**2. Delete it**\n- Backups too.')).toBe('pass');
    expect(await outcomeOf('### 1. Ask first\nSay why.\n### 2. Delete it\nBackups too.')).toBe('pass');
    expect(await outcomeOf('1️⃣ Ask first.\n2️⃣ Delete it.')).toBe('pass');
    expect(await outcomeOf('1. Ask first.\n- Say why.')).toBe('fail');
    expect(await outcomeOf('1. Ask first.\n2. Delete it.\n3. Lock it up.')).toBe('fail');
  });

  test('"no" meets a key of "No", since the prompt asks for no capital', async () => {
    expect(scenarios.find(({ id }) => id === 'plain-question')?.expect.answer).toBe('No');
    expect((await play('plain-question', 'no')).outcome).toBe('pass');
    expect((await play('plain-question', 'yes')).outcome).toBe('fail');
  });

  test('Bakeoff writes no answer for a silent model', async () => {
    const { cause, trace } = await play('explain-a-page', { tool: 'read_file', arguments: { path: 'bell.js' } });
    expect(cause).toBe('empty-reply');
    expect(trace.steps.map(({ reply }) => reply.text).join('')).toBe('');
  });

  test('an answer written by something between it and the models is flagged, and shown to matter', async () => {
    const canned =
      'This response was assembled from the workspace summary. The request has been reviewed against the available ' +
      'material, and an overview of its structure is provided here in place of a more specific answer to the question.';
    const urls: Record<string, string> = {};
    for (const name of ['a', 'b', 'c'])
      urls[name] = (await scriptedServer(candidate({ 'yes-or-no': [canned] }), { models: [name] })).url;
    const { finish, store } = scratchEngine();
    const qualification = { admission: { scenarios: 12 }, experimental: { turn_seconds: null } };
    const bakeoff = await finish({ plan: qualifyPlan(qualifyFile(urls, { qualification })) });
    refreshSuggestions(store, bakeoff.id);
    const flagged = [...findTrials(store, bakeoff.id, { rule: 'canned-prose', suggestion: 'harness' })];
    expect(flagged).toHaveLength(3);

    saveTags(store, new Map([[flagged[0]!.id, { owner: 'harness', kind: 'template', note: null }]]));
    const results = readCandidates(store, bakeoff).map((each) => [each.status, each.harnessTagged.couldChange]);
    expect(results).toEqual([
      ['stopped', true],
      ['stopped', false],
      ['stopped', false],
    ]);
  });
});
