import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import AdmZip from 'adm-zip';
import { parse } from 'csv-parse/sync';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { unpack } from '#engine/store/packing';
import { EXPORT_FORMATS } from '#shared/export-formats';
import { column, inStore } from '#test/faults/harness';
import { browserPath, openApp } from '#test/support/browser';
import { scratchCli } from '#test/support/cli';
import { lightsSuite, switchLight } from '#test/support/lights';
import { bwrap } from '#test/support/sandbox';
import { errorAnswer, scriptedServer } from '#test/support/scripted-server';

const plant = (word: string) => `=1+1"><u id=planted>${word}</u></svg>`;

test.skipIf(!browserPath)('markup and formulas stay text on every screen and in every report', async () => {
  const { url } = await scriptedServer(
    (asked) =>
      asked.prompt.endsWith('2')
        ? errorAnswer(400, plant('error'))
        : asked.body.temperature === 0
          ? switchLight(asked)
          : {
              text: `${plant('text')}\u001b[2J`,
              reasoning: plant('thought'),
              calls: [{ name: plant('tool'), arguments: { [plant('field')]: plant('value') } }],
            },
    { models: [plant('model')] },
  );
  const suite = lightsSuite(3);
  const contestants = [0, 1].map((temperature) => ({ name: plant(`m${temperature}`), url, sampling: { temperature } }));
  const { home, output, trials } = scratchCli({
    'b.yaml': { name: plant('bakeoff'), runs: 2, contestants, suites: ['./s.yaml'] },
    's.yaml': {
      ...suite,
      domain: plant('domain'),
      system: plant('system'),
      cases: suite.cases.map((each) => ({ ...each, id: plant(each.id) })),
    },
  });
  await output('run', 'b.yaml');
  const trial = (await trials('--outcome', 'fail'))[0]!.id;
  await output('tag', trial, '--owner', 'harness', '--note', plant('note'));

  for (const command of ['trials', 'report']) {
    const cells = parse(await output(command, '--format', 'csv')).flat();
    expect(cells).toContain(`'${plant('m1')}`);
    expect(cells.filter((cell) => cell.startsWith('='))).toEqual([]);
  }
  for (const format of ['html', 'markdown']) expect(await output('report', '--format', format)).not.toMatch(/<u\b/);
  expect(await output('show', trial)).toContain(String.raw`\u001b[2J`);

  const { page } = await openApp(home);
  const [id] = column<string>(home, 'SELECT id FROM bakeoffs');
  const sides = new URLSearchParams({ a: `${id}:${plant('m0')}`, b: `${id}:${plant('m1')}` });
  const tabs = ['results', `trials?trial=${trial}`, `triage?trial=${trial}`, 'setup', 'logs'];
  let shown = '';
  const look = async () => {
    await expect.poll(() => page.locator('main').innerText()).toContain('<u id=planted>');
    expect(await page.locator('#planted').count(), page.url()).toBe(0);
    shown += await page.locator('main').innerText();
  };
  for (const path of ['/', `/compare?${sides.toString()}`, ...tabs.map((tab) => `/bakeoffs/${id}/${tab}`)]) {
    await page.goto(path);
    await page.waitForFunction('!document.querySelector("[aria-busy=true]")');
    await page.waitForTimeout(300);
    await look();
    for (const view of await page.locator('main nav:not([aria-label=Bakeoff]) a').allInnerTexts()) {
      await page.locator('main nav:not([aria-label=Bakeoff]) a', { hasText: view }).first().click();
      await page.waitForTimeout(100);
      await look();
    }
  }
  const words = ['bakeoff', 'm1', 'domain', 'room-0', 'text', 'tool', 'value', 'note', 'model'];
  expect(words.filter((word) => !shown.includes(`<u id=planted>${word}`))).toEqual([]);
});

/** The text of every file in a folder, with archives opened. */
function textsIn(folder: string) {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name));
  return paths
    .filter((path) => statSync(path).isFile())
    .flatMap((path) => {
      const bytes = readFileSync(path);
      if (bytes.toString('latin1', 0, 2) === '\x1f\x8b') return [gunzipSync(bytes).toString()];
      if (bytes.toString('latin1', 0, 2) !== 'PK') return [bytes.toString()];
      return new AdmZip(bytes).getEntries().map((entry) => entry.getData().toString());
    });
}

test.skipIf(!bwrap)('a key that the server echoes is in no record, log, export or argument', async () => {
  const key = 'sk-planted/q7w8e9r0t1';
  const commandLines: string[] = [];
  const { url } = await scriptedServer(async ({ headers: { authorization }, prompt, turn, isPreflight }) => {
    if (prompt === 'Fail.') return errorAnswer(500, `No ${authorization}`);
    if (turn === 0 && !isPreflight)
      return {
        reasoning: authorization,
        model: authorization,
        calls: [{ name: 'run', arguments: { command: 'env' } }],
      };
    commandLines.push((await execa('ps', ['-eww', '-o', 'args'])).stdout);
    return `I saw ${authorization}.`;
  });
  const cases = ['Look.', 'Fail.'].map((prompt) => ({ id: prompt, prompt, expect: { answer: 'yes' } }));
  const { home, folder, output, bakeoff } = scratchCli(
    {
      'b.yaml': { runs: 1, contestants: [{ name: 'a', url, api_key_env: 'BOX_KEY' }], suites: ['./s.yaml'] },
      's.yaml': { name: 'keys', kind: 'agent', cases },
    },
    { BOX_KEY: key },
  );
  const { stdout, stderr } = await bakeoff('run', 'b.yaml');
  for (const format of Object.keys(EXPORT_FORMATS))
    await output('export', '--format', format, '--out', `out/${format}`);

  const packed = ['traces', 'logs', 'shared_texts'].flatMap((table) =>
    inStore(home, (store) => store.sql<Buffer>(`SELECT body FROM ${table}`).pluck().all().map(unpack)),
  );
  const exported = textsIn(join(folder, 'out'));
  // What is searched is readable, and is where the key would have been.
  expect([packed.join(), exported.join(), commandLines.join()]).toEqual(
    ['I saw Bearer [key]', 'I saw Bearer [key]', 'bwrap'].map((text) => expect.stringContaining(text)),
  );
  const everything = [stdout, stderr, ...packed, ...exported, ...commandLines, ...textsIn(home)];
  // A stream may cut the key in two, so either half counts.
  expect(everything.flatMap((text) => /.{0,80}(sk-planted|q7w8e9r0t1).{0,40}/.exec(text)?.[0] ?? [])).toEqual([]);
});
