import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { addNotice } from '#engine/store/contestants';
import { openStore } from '#engine/store/store';
import { scratchCli } from '#test/support/cli';
import { lightsSuite, switchLight } from '#test/support/lights';
import { scriptedServer } from '#test/support/scripted-server';
import { fiveModelsReference } from '#test/unit/statistics/tables';

const FORMATS = ['text', 'json', 'markdown', 'html', 'csv'];

test('an imported bakeoff is reported with the reference figures', async () => {
  const { output, folder } = scratchCli();
  const id = await output('import', resolve('test/fixtures/results/five-models.csv'));
  expect(JSON.parse(await output('report', id, '--format', 'json'))).toMatchObject(fiveModelsReference());
  const rows = parse<Record<string, string>>(await output('report', '--format', 'csv'), { columns: true });
  expect(Number(rows.find(({ contestant }) => contestant === 'alder')?.score)).toBeCloseTo(0.820036, 6);

  expect(await output('report', '--out', 'out/report.html')).toBe('');
  const page = readFileSync(join(folder, 'out/report.html'), 'utf8');
  expect(page).toContain('<title>alder: 82.0%, 95% interval 73–88</title>');
  expect(page).not.toMatch(/<script|<link|src=|href=|NaN/);
});

test('a page has room for ten domains', async () => {
  const rows = Array.from({ length: 10 }, (_, domain) => `a-model-with-a-long-name,domain-${domain},case,1,1`);
  const { output } = scratchCli({ 'r.csv': ['model,domain,case,run,passed', ...rows].join('\n') });
  await output('import', 'r.csv');
  const page = await output('report', '--format', 'html');
  const widthOf = (title: string) => new RegExp(`width="(\\d+)" height="\\d+" aria-label="${title}"`).exec(page)![1];
  expect(widthOf('By domain')).toBe(widthOf('Standings'));
});

test("show sets out a call's lines, and leaves a short call as it was written", async () => {
  const calls = [
    { name: 'set_light', arguments: { room: 'hall' } },
    { name: 'set_light', arguments: { level: 2, room: 'hall\nstairs\n' } },
  ];
  const { url } = await scriptedServer(() => ({ calls }));
  const { output } = scratchCli({
    'lights.yaml': lightsSuite(1),
    'b.yaml': { runs: 1, contestants: [{ name: 'a', url }], suites: ['./lights.yaml'] },
  });
  await output('run', 'b.yaml');
  expect(await output('show', '1')).toMatch(
    /set_light {"room":"hall"}\n.*set_light\n +level: 2\n +room:\n +hall\n +stairs\n/,
  );
});

test('names stay text in every format', async () => {
  const [markup, formula] = ['<img src=x onerror=alert(1)>|[a](http://b.test)', '=1+1'];
  const { output } = scratchCli({
    'r.csv': `model,domain,case,run,passed\n${markup},__proto__,</svg>,1,0\n${formula},__proto__,</svg>,1,1`,
  });
  await output('import', 'r.csv');
  const [html, markdown, csv] = await Promise.all(
    ['html', 'markdown', 'csv'].map((format) => output('report', '--format', format)),
  );
  expect(html).toContain('&lt;img src=x');
  expect(html).not.toContain('<img');
  expect(markdown).toContain(String.raw`&lt;img src=x onerror=alert(1)>\|\[a\](http\://b.test)`);
  expect(parse(csv!).map(([name]) => name)).toEqual(['contestant', `'${formula}`, markup]);
});

test('each format states the setup and holds no key or home path', async () => {
  const server = await scriptedServer(switchLight, { models: ['/home/someone/My Models/q.gguf'] });
  const contestants = [
    { name: 'box', url: server.url, api_key_env: 'BOX_KEY', sampling: { temperature: 0.375 } },
    { name: 'pretend', simulated: 'alder' },
  ];
  const { output, home } = scratchCli(
    { 'lights.yaml': lightsSuite(2), 'b.yaml': { runs: 1, contestants, suites: ['./lights.yaml'] } },
    { BOX_KEY: 'key-of-the-box', HOME: '/srv/people/someone' },
  );
  await output('run', 'b.yaml');
  const store = openStore(home);
  addNotice(
    store,
    1,
    String.raw`No /srv/people/someone/work/t.jinja, C:\Users\someone else\m\w.gguf or key-of-the-box.`,
  );
  store.close();

  for (const text of await Promise.all(FORMATS.map((format) => output('report', '--format', format)))) {
    expect(text).not.toMatch(/\/someone|someone\/|Users|My Models|key-of-the-box|bakeoff-test-/);
    for (const part of ['…/t.jinja', '…/w.gguf', '…/q.gguf', '0.375', 'Holm', 'core', 'imulated'])
      expect(text).toContain(part);
  }
});

test('compare takes names and ids, and leaves out cases that changed between bakeoffs', async () => {
  const [good, mute] = [await scriptedServer(switchLight), await scriptedServer(() => 'No.')];
  const edited = lightsSuite(13);
  edited.cases[0]!.prompt += '!';
  const { output, bakeoff } = scratchCli({
    'old.yaml': lightsSuite(12),
    'new.yaml': edited,
    '1.yaml': {
      runs: 1,
      suites: ['./old.yaml'],
      contestants: [
        { name: 'q:8b', url: good.url },
        { name: 'mute', url: mute.url },
      ],
    },
    '2.yaml': {
      runs: 1,
      suites: ['./new.yaml'],
      contestants: [{ name: 'q:8b', url: mute.url, sampling: { top_k: 5 } }],
    },
  });
  const compare = async (a: string, b: string) =>
    JSON.parse(await output('compare', a, b, '--format', 'json')) as unknown;
  const first = /bakeoff (\w+)/.exec(await output('run', '1.yaml'))![1]!;
  await output('run', '2.yaml');

  expect(await output('compare', 'mute', 'q:8b')).toContain(
    'mute (0.0%) clearly loses to q:8b (100.0%): −100.0 points on 12 shared cases',
  );
  const across = await compare(`${first}/q:8b`, 'latest:q:8b');
  expect(across).toMatchObject({
    overall: { difference: 1, sharedCases: 11, won: 11, lost: 0, separated: true },
    a: { costs: { steps: { count: 11 } } },
    settings: expect.arrayContaining([{ setting: 'sampling.top_k', a: null, b: 5 }]),
    notes: [
      expect.stringContaining('content is the same'),
      expect.stringContaining('1 case whose content changed'),
      expect.stringContaining('1 case that only one'),
    ],
  });
  expect(await compare(first, 'latest')).toEqual(across);
  expect(await compare(first, 'q:8b')).toEqual(across);

  expect(await bakeoff('compare', 'mute', 'mute')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('Both sides'),
  });
  expect(await bakeoff('compare', 'mute', 'mutt')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('Did you mean "mute"'),
  });
  expect(await bakeoff('compare', first, first)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('Say which'),
  });
});
