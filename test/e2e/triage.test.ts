import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { browserPath, openApp } from '#test/support/browser';
import { scratchCli } from '#test/support/cli';
import { lightsSuite, setLight, switchLight } from '#test/support/lights';
import { programOrSkip } from '#test/support/programs';
import { type Script, scriptedServer } from '#test/support/scripted-server';

const KEY = { LIGHTS_KEY: 'a-secret-for-the-lights' };
const MODELS = ['ash', 'beech', 'cherry'];
const light = (room: string) => ({ name: 'set_light', arguments: { room } });

/** Room 0 has a wrong key. Beech writes its call for room 1 as text, and ash looks around before it gets room 2 wrong. */
const script: Script = (asked) => {
  const { prompt, body, turn } = asked;
  if (body.model === 'beech' && prompt.endsWith('1')) return JSON.stringify(light('room 1'));
  if (body.model !== 'ash' || !prompt.endsWith('2')) return switchLight(asked);
  return turn < 2
    ? { calls: [{ name: 'look' }] }
    : { reasoning: "It's $HOME, <b>perhaps</b> the scullery.", calls: [light('attic')] };
};

async function ranBakeoff() {
  const server = await scriptedServer(script, {
    models: MODELS,
    template: ({ messages }) => `<rendered ${messages.length}> set_light look`,
  });
  const suite = lightsSuite(5);
  suite.cases[0]!.expect.calls = [light('cellar')];
  const tools = [
    { ...setLight, effect: { add: { room: '{room}' }, to: 'lit' } },
    { name: 'look', lookup: true },
  ];
  const contestants = MODELS.map((name) => ({ name, url: server.url, model: name, api_key_env: 'LIGHTS_KEY' }));
  const cli = scratchCli(
    {
      'lights.yaml': { ...suite, tools, fixture: { lit: [] } },
      'b.yaml': { runs: 1, contestants, suites: ['./lights.yaml'] },
    },
    KEY,
  );
  await cli.output('run', 'b.yaml');
  const report = async () =>
    JSON.parse(await cli.output('report', '--format', 'json')) as { id: string; contestants: unknown };
  return { ...cli, server, report };
}

test('the CLI suggests, filters and tags, and the score never moves', async () => {
  const { trials, output, bakeoff, report, folder } = await ranBakeoff();
  const before = await report();
  expect(await trials('--outcome', 'fail')).toMatchObject([
    { contestant: 'ash', case: 'room-0', tag: null, suggestion: { owner: 'harness' } },
    { contestant: 'ash', case: 'room-2', suggestion: null },
    { contestant: 'beech', case: 'room-0' },
    { contestant: 'beech', case: 'room-1', suggestion: { owner: 'mixed' } },
    { contestant: 'cherry', case: 'room-0' },
  ]);
  expect(await trials('--search', 'SCULL attic')).toMatchObject([{ case: 'room-2' }]);

  const suspects = (await trials('--rule', 'key-suspect')).map(({ id }) => id);
  await output('tag', ...suspects, '--accept', '--note', '=wrong room');
  expect((await trials('--tag', 'harness')).map(({ tag }) => tag)).toEqual(
    suspects.map(() => ({ owner: 'harness', kind: 'answer-key', note: '=wrong room' })),
  );
  expect(parse(await output('trials', '--tag', 'any', '--format', 'csv'), { columns: true })[0]).toMatchObject({
    tag: 'harness',
    tagNote: "'=wrong room",
  });
  expect((await report()).contestants).toEqual(before.contestants);
  expect(await output('report')).toContain('1 of 5 cases is left out');
  for (const bad of [
    ['1'],
    ['1', '--owner', 'nobody'],
    ['one', '--owner', 'model'],
    ['1', '999', '--owner', 'model'],
  ]) {
    expect(await bakeoff('tag', ...bad)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('error: ') as string,
    });
  }

  const suiteFile = join(folder, 'lights.yaml');
  writeFileSync(suiteFile, readFileSync(suiteFile, 'utf8').replace('cellar', 'room 0'));
  await output('rescore');
  expect(await trials('--tag', 'any')).toMatchObject(suspects.map((id) => ({ id, outcome: 'pass', suggestion: null })));
  expect(await output('report')).not.toContain('Clean view');
  await output('tag', '--undo');
  expect(await trials('--tag', 'any')).toEqual([]);
});

test.skipIf(!programOrSkip('curl'))('a step as curl sends the same request, and holds no key', async () => {
  const { trials, output, server } = await ranBakeoff();
  const [trial] = await trials('--search', 'scullery');
  const command = await output('show', trial!.id, '--curl', '3');
  const original = server.requests.findLast(({ body, turn }) => body.model === 'ash' && turn === 2)!;
  expect(command).not.toContain(KEY.LIGHTS_KEY);
  await execa('sh', ['-c', command], { env: { ...KEY, no_proxy: '*' } });
  expect(server.requests.at(-1)).toMatchObject({
    body: original.body,
    headers: { authorization: `Bearer ${KEY.LIGHTS_KEY}` },
  });
});

test.skipIf(!browserPath)('a bakeoff is triaged by keyboard alone', async () => {
  const { home, trials, report } = await ranBakeoff();
  const { page } = await openApp(home, KEY);
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const see = (text: string | RegExp) => page.getByText(text).filter({ visible: true }).first().waitFor();
  const at = (name: string) => page.getByRole('heading', { name, exact: true }).waitFor();
  await page.goto(`/bakeoffs/${(await report()).id}/triage`);
  await see('All 3 models fail this case in the same way');

  await press('H');
  await at('room-1');
  await see('3 of 5 tagged');
  await press('u');
  await at('room-0');
  await see('0 of 5 tagged');
  await press('a', 'a', 'a', 'a');
  await at('room-2');

  await see('Step 3 of 3');
  await see('<b>perhaps</b>');
  await press('2');
  await see('added to lit');
  await press('ArrowLeft');
  await see('Step 2 changed nothing');
  const line = (await page.getByRole('slider').boundingBox())!;
  await page.mouse.move(line.x + 3, line.y + 9);
  await see('Step 1 changed nothing');
  await page.mouse.move(0, 0);
  await see('Step 2 changed nothing');
  await press('5');
  await see('Render the prompt');
  await press('p');
  await see('<rendered 4>');
  await press('1', 'b');
  await page.getByRole('complementary', { name: 'Beside' }).getByText('set_light {"room":"room 2"}').waitFor();
  await press('b', 'c');
  await see('Copied');
  await press('l');
  await see('Now: the same reply');
  await press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });

  await press('n');
  await page.keyboard.type('made up a room');
  await press('Enter');
  await see('5 of 5 tagged');
  await see('Tagged model');
  expect((await trials('--outcome', 'fail')).map(({ tag }) => tag)).toMatchObject([
    { owner: 'harness' },
    { owner: 'model', note: 'made up a room' },
    { owner: 'harness' },
    { owner: 'mixed', kind: 'template' },
    { owner: 'harness' },
  ]);
  expect(await trials()).toHaveLength(15);

  await press('/');
  await page.keyboard.type('beech-less');
  await see('No failure matches');
  await page.getByRole('link', { name: 'Clear the filters' }).press('Enter');
  await page.getByRole('link', { name: 'Clean view' }).press('Enter');
  await see(/2 of 5 cases are left out.*The order changes to: beech, cherry, ash/);
  await at('Failures by owner');
});

test('agents that make one edit against a wrong key make it suspect, and different wrong edits do not', async () => {
  const { url } = await scriptedServer(
    ({ prompt, body, turn }) => {
      const content = prompt === 'Say Atlas.' ? 'Atlas' : String(body.model);
      return turn === 0 ? { calls: [{ name: 'write_file', arguments: { path: 'page.txt', content } }] } : 'Done.';
    },
    { models: MODELS },
  );
  const edit = (id: string, prompt: string) => ({
    id,
    prompt,
    files: { 'page.txt': 'Old' },
    expect: { files: { 'page.txt': { contains: 'Zenith' } } },
  });
  const { output, trials } = scratchCli({
    'edits.yaml': {
      name: 'edits',
      kind: 'agent',
      cases: [edit('wrong-key', 'Say Atlas.'), edit('hard', 'Name the highest point.')],
    },
    'b.yaml': { runs: 1, contestants: MODELS.map((name) => ({ name, url, model: name })), suites: ['./edits.yaml'] },
  });
  await output('run', 'b.yaml');
  expect(await trials('--outcome', 'fail')).toHaveLength(6);
  expect(await trials('--suggestion', 'any')).toMatchObject(
    MODELS.map(() => ({ case: 'wrong-key', suggestion: { rule: 'key-suspect' } })),
  );
});
