import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkSuite } from '#engine/suites/check-suite';
import { writeHomeSuite } from '#engine/suites/home/write-home-suite';
import { loadSuite } from '#engine/suites/load-suite';
import { scratchCli } from '#test/support/cli';
import { loopbackServer } from '#test/support/file-server';
import { scratchFolder } from '#test/support/folders';
import { entity, homeAssistantStandIn, STATES, TOKEN } from '#test/support/home-assistant';

const fromUrl = (url: string) => ['tasks', 'from-home', '--url', url, '--token-env', 'HOME_TOKEN', '--out', 'flat'];

test('a home becomes a sound suite that keeps nothing private', async () => {
  const home = await homeAssistantStandIn();
  const cli = scratchCli({}, { HOME_TOKEN: TOKEN });
  const { stderr } = await cli.bakeoff(...fromUrl(`${home.url}/lovelace/0`));
  expect(stderr).toContain('Left out 5 of the entities');
  expect(home.requests.map(({ method, url }) => `${method} ${url}`)).toEqual(['GET /api/states', 'POST /api/template']);
  expect(await cli.output('tasks', 'check', 'flat')).toMatch(/^flat: \d+ cases, sound$/);

  const written = ['suite.yaml', 'home.yaml']
    .map((name) => readFileSync(join(cli.folder, 'flat', name), 'utf8'))
    .join('');
  expect(written).not.toMatch(new RegExp(`${TOKEN}|private|http|127\\.0|48\\.85`, 'i'));
  const { suite } = loadSuite('flat', cli.folder);
  if (suite.kind !== 'tool-call') throw new Error('Not a tool-call suite.');
  expect(suite.fixture.entities).toContainEqual({
    names: 'Arc Lamp',
    domain: 'light',
    state: 'on',
    areas: 'Den',
    floor: 'Ground',
    brightness: 50,
  });
  const prompts = suite.cases.map(({ prompt }) => prompt);
  expect(prompts).toContain('Turn off all the lights in the Den.');
  expect(prompts.join()).not.toContain('Twin Plug');
  const tools = suite.tools.map(({ name }) => name);
  expect(tools).toContain('HassLightSet');
  expect(tools).not.toContain('HassVacuumStart');

  expect((await cli.bakeoff(...fromUrl(home.url))).stderr).toContain('already exists');
});

test('a refused token writes nothing and is not shown', async () => {
  const home = await homeAssistantStandIn();
  const cli = scratchCli({}, { HOME_TOKEN: 'some-other-token' });
  const { stderr, exitCode } = await cli.bakeoff(...fromUrl(home.url));
  expect([exitCode, existsSync(join(cli.folder, 'flat'))]).toEqual([2, false]);
  expect(stderr).toContain('refused the token');
  expect(stderr).not.toContain('some-other-token');
});

test('the token does not follow a redirect', async () => {
  const elsewhere = await homeAssistantStandIn();
  const { url } = await loopbackServer((_request, response) =>
    response.writeHead(302, { location: `${elsewhere.url}/api/states` }).end(),
  );
  await expect(writeHomeSuite({ url, token: TOKEN }, scratchFolder())).rejects.toThrow('status 302');
  expect(elsewhere.requests).toEqual([]);
});

test('saved states give a suite without rooms, and say so', async () => {
  const folder = scratchFolder({ 'states.json': `\uFEFF${JSON.stringify(STATES)}\r\n`, 'page.json': '<html>' });
  const { file, notes } = await writeHomeSuite({ states: join(folder, 'states.json') }, join(folder, 'flat'));
  expect(notes.at(-1)).toContain('no rooms');
  expect(await checkSuite(loadSuite(file, '.'))).toEqual([]);
  await expect(writeHomeSuite({ states: join(folder, 'page.json') }, folder)).rejects.toThrow('not a JSON list');
});

test('any home gives a sound suite', async () => {
  const device = fc
    .record({
      domain: fc.constantFrom(...'light switch fan cover lock climate media_player scene vacuum sensor'.split(' ')),
      state: fc.constantFrom(...'on off open closed locked unlocked playing docked unavailable -3.25 0'.split(' ')),
      name: fc.oneof(
        fc.constantFrom('Lamp', 'lamp', '007', 'no', '{{entities}}', 'Küche: #1', '…'),
        fc.string({ maxLength: 12 }),
      ),
      level: fc.option(fc.integer({ min: 0, max: 100 })),
    })
    .map(({ domain, state, name, level }) =>
      entity(`${domain}.x`, state, name, {
        device_class: 'temperature',
        brightness: level,
        temperature: level,
        percentage: level,
      }),
    );
  const property = fc.asyncProperty(fc.array(device, { minLength: 1, maxLength: 12 }), async (states) => {
    const folder = scratchFolder({ 'states.json': JSON.stringify(states) });
    const { file } = await writeHomeSuite({ states: join(folder, 'states.json') }, folder);
    expect(await checkSuite(loadSuite(file, '.'))).toEqual([]);
  });
  await fc.assert(property, { numRuns: 15 });
});
