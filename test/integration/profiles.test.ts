import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readHarnessEffects } from '#engine/results/read-harness-effects';
import { openForm, saveForm } from '#engine/runner/bakeoff-form';
import { harnessBlocks } from '#shared/results/harness-effects';
import { scratchFolder } from '#test/support/folders';
import { scratchEngine } from '#test/support/runs';
import { scriptedServer } from '#test/support/scripted-server';

test('one model under two harnesses is compared without profiles, and two models under one are not', async () => {
  const { run, store } = scratchEngine();
  const { url } = await scriptedServer(() => 'No.');
  const plain = { name: 'a', url };
  const warm = { name: 'warm', url, sampling: { temperature: 1 } };
  const bakeoff = await run({ contestants: [plain, warm, { name: 'b', url, harness: { extract_calls: true } }] });
  const effects = readHarnessEffects(store, bakeoff);
  expect(effects).toMatchObject({ model: null, cells: [{ name: 'a' }, { name: 'b', change: { separated: false } }] });
  expect(JSON.stringify(harnessBlocks(effects, bakeoff.contestants))).toContain(
    'scored 0%, so no effect on the score can show',
  );
  expect(readHarnessEffects(store, await run({ contestants: [plain, warm] }))).toBeNull();
});

test('a saved form keeps a profile that has no settings', () => {
  const base = scratchFolder();
  const file = {
    contestants: [{ name: 'a', gguf: 'a.gguf' }],
    suites: ['todo'],
    profiles: { plain: {}, aided: { extract_calls: true } },
  };
  const { profiles } = openForm(saveForm({ file, base }, join(base, 'saved.yaml'))).file;
  expect(profiles).toEqual({ plain: null, aided: { extract_calls: true } });
});
