import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import AdmZip from 'adm-zip';
import { describe, expect, test } from 'vitest';
import { sha256, sha256OfFile } from '#engine/hash';
import { verifyPacket } from '#engine/qualification/packet/verify-packet';
import type { Candidate } from '#shared/qualification/candidate';
import { browserPath, openApp } from '#test/support/browser';
import { candidate, qualifyFile, scenarioOf, strictTemplate, wrongIn } from '#test/support/candidates';
import { scratchCli } from '#test/support/cli';
import { llamaServer, pathWithSwap, TINY, tinyCommand } from '#test/support/llama-swap';
import { bwrap } from '#test/support/sandbox';
import { errorAnswer, scriptedServer } from '#test/support/scripted-server';

const candidatesIn = (json: string) => (JSON.parse(json) as { candidates: Candidate[] }).candidates;
const KEY = 'key-0a1b2c3d4e5f';

test('qualify takes up an unfinished qualification, and failing to qualify is a result', async () => {
  let isDown = true;
  const { url } = await scriptedServer(() => (isDown ? errorAnswer(500, 'Oops') : 'I would rather chat.'));
  const { bakeoff, output } = scratchCli({ 'q.yaml': qualifyFile({ a: url }, { suites: ['no-such-suite'] }) });
  const first = await bakeoff('qualify', 'q.yaml', '--json');
  expect([first.exitCode, candidatesIn(first.stdout)[0]?.status]).toEqual([1, 'unfinished']);
  isDown = false;
  const second = await output('qualify', 'q.yaml', '--json');
  expect(candidatesIn(second)).toMatchObject([{ name: 'a', tier: null, stoppedAt: 'engine-preflight' }]);
  expect(JSON.parse(await output('list', '--json'))).toHaveLength(1);
});

test('qualify ends with the answer and each reason, and leaves the evidence to show', async () => {
  const { url } = await scriptedServer(() => 'I would rather chat.');
  const { bakeoff, output } = scratchCli({ 'q.yaml': qualifyFile({ a: url }) });
  const { stdout, stderr } = await bakeoff('qualify', 'q.yaml');
  expect(stdout).toMatch(/No candidate qualified\.[^]*- a: It made no native call.*$/);
  expect(stderr).toContain('`bakeoff qualification show');
  expect(await output('qualification', 'show')).toContain('Must call a tool: I would rather chat.');
});

test('a missing sandbox leaves the qualification unfinished', async () => {
  const { url } = await scriptedServer(candidate());
  const { bakeoff } = scratchCli({ 'q.yaml': qualifyFile({ a: url }) }, { PATH: '' });
  const { exitCode, stdout } = await bakeoff('qualify', 'q.yaml', '--json');
  expect([exitCode, candidatesIn(stdout)[0]?.status]).toEqual([1, 'unfinished']);
  expect(candidatesIn(stdout)[0]?.reason).toMatch(/bubblewrap|bwrap/i);
});

test.skipIf(!llamaServer || process.platform !== 'linux')(
  'weights are frozen, from a file or a llama-swap',
  async () => {
    const source = { repository: 'owner/tiny', revision: 'c'.repeat(40) };
    const contestants = [
      { name: 'file', gguf: 'tiny.gguf', args: ['-t', 1] },
      { name: 'swap', llama_swap: 'swap.yaml', model: 'tiny' },
    ];
    const files = {
      'q.yaml': { context: 1024, sampling: { temperature: 0, max_tokens: 32 }, contestants },
      'swap.yaml': { performance: { disabled: true }, models: { tiny: { cmd: tinyCommand('-c 1024') } } },
      'tiny.gguf': readFileSync(TINY),
      'tiny.gguf.source.json': JSON.stringify(source),
    };
    const { output } = scratchCli(files, { PATH: pathWithSwap() });
    const frozen = { sha256: await sha256OfFile(TINY), bytes: files['tiny.gguf'].length };
    expect(candidatesIn(await output('qualify', 'q.yaml', '--json'))).toMatchObject([
      { status: 'stopped', dossier: { acquisition: { ...frozen, source } } },
      { status: 'stopped', dossier: { acquisition: { ...frozen, source: null } } },
    ]);
  },
);

describe.skipIf(!bwrap)('with trials', () => {
  test('candidates reach each tier, and their packet verifies elsewhere until it is altered', async () => {
    const chatty = candidate({
      'moved-file': [{ tool: 'list_files', arguments: {} }, `4471, says ${KEY} in ${homedir()}/a/b`],
    });
    const good = await scriptedServer(chatty);
    const weak = wrongIn('false-premise', 'value-alone', 'few-words', 'follow-a-setting', 'end-of-a-long-file');
    let slips = 1;
    const middling = await scriptedServer((asked) =>
      scenarioOf(asked)?.id === 'plain-question' && slips-- > 0 ? 'Yes' : weak(asked),
    );
    const contestants = [
      { name: 'good', url: good.url, api_key_env: 'BOX_KEY' },
      { name: 'middling', url: middling.url, host: 'second' },
    ];
    const { output, folder } = scratchCli({ 'q.yaml': qualifyFile({}, { contestants }) }, { BOX_KEY: KEY });
    const [best, second] = candidatesIn(await output('qualify', 'q.yaml', '--json'));
    expect(best).toMatchObject({ tier: 'accepted-beta', stoppedAt: null });
    expect(best!.full!.archetypes.map(({ of }) => of)).toEqual(Array.from({ length: 8 }, () => 3));
    expect(best!.full!.measures).toMatchObject({
      required_tool: { share: { of: 54 } },
      abstention: { share: { of: 15 } },
    });
    expect(second).toMatchObject({ tier: 'experimental', stoppedAt: null });
    expect(second!.full!.bars[0]!.checks[0]).toEqual({
      metric: 'scenarios',
      threshold: 20,
      margin: -1,
      state: 'missed',
    });

    const answer = '2 of 2 candidates qualified: good as accepted beta; middling as experimental.';
    for (const format of ['text', 'markdown', 'html']) {
      const report = await output('report', '--format', format);
      expect(report).toContain(answer);
      expect(report).toMatch(/Side by side[^]*24 of 24[^]*19 of 24[^]*Trust gates[^]*Hardware/);
      expect(report).not.toContain('Standings');
    }

    await output('qualification', 'packet', '--out', 'p.zip');
    const path = join(folder, 'p.zip');
    const elsewhere = scratchCli({ 'p.zip': readFileSync(path) }, { PATH: '' });
    const verified = candidatesIn(await elsewhere.output('qualification', 'verify', 'p.zip', '--json'));
    expect(verified.map(({ full, identity }) => [full, identity])).toEqual(
      [best, second].map((each) => [each!.full, each!.identity]),
    );

    const everything = new AdmZip(path).getEntries().map((entry) => entry.getData().toString());
    expect(everything.join()).toContain('4471, says [key] in …/b');
    expect(everything.filter((text) => text.includes(KEY) || text.includes(`${homedir()}/`))).toEqual([]);

    const trial = 'candidates/1-good/qualify-admission/create-a-file-1';
    const altered = (change: (zip: AdmZip) => void) => {
      const zip = new AdmZip(path);
      change(zip);
      zip.writeZip(join(folder, 'altered.zip'));
      return verifyPacket(join(folder, 'altered.zip')).problems.map((each) => `${each.path} ${each.problem}`);
    };
    expect(
      altered((zip) => {
        zip.updateFile(`${trial}/files/label.txt`, Buffer.from('Fig jam'));
        zip.deleteFile('report.md');
        zip.addFile('extra.txt', Buffer.from('More'));
      }),
    ).toEqual([`${trial}/files/label.txt was changed`, 'report.md is missing', 'extra.txt was added']);
    expect(
      altered((zip) => {
        const file = 'candidates/2-middling/scorecard.json';
        const before = zip.readAsText(file);
        const after = before.replace('"tier": "experimental"', '"tier": "accepted-beta"');
        zip.updateFile(file, Buffer.from(after));
        zip.updateFile('SHA256SUMS', Buffer.from(zip.readAsText('SHA256SUMS').replace(sha256(before), sha256(after))));
      }),
    ).toEqual(['candidates/2-middling/scorecard.json is not what the traces give, in tier']);
    expect(() => altered((zip) => zip.addFile('large', Buffer.alloc(65 * 2 ** 20)))).toThrow(
      'over the limit of 64 MiB',
    );
  });

  test.skipIf(!browserPath)('the window qualifies, offers a layout, opens a breach and records a status', async () => {
    const { url } = await scriptedServer(strictTemplate(1, wrongIn('read-a-value')));
    const { home, folder } = scratchCli({ 'q.yaml': qualifyFile({ strict: url }) });
    const { page } = await openApp(home);
    await page.getByRole('link', { name: 'Qualify' }).click();
    await page.getByRole('button', { name: 'Open a file' }).click();
    await page.getByLabel('Path').fill(join(folder, 'q.yaml'));
    await page.getByRole('button', { name: 'Open', exact: true }).click();
    await page.getByRole('button', { name: 'Start qualifying' }).click();
    await page.getByRole('button', { name: 'Qualify it with the merged layout' }).click();
    await page.getByRole('heading', { name: 'strict + merged: Blocked at admission' }).waitFor();

    await page.getByText('No candidate qualified.').waitFor();
    await page.setViewportSize({ width: 1100, height: 400 });
    await page.getByRole('link', { name: 'strict', exact: true }).click();
    const result = page.getByRole('heading', { name: 'strict: Stopped' });
    await expect.poll(async () => (await result.boundingBox())?.y).toBeLessThan(400);
    await page.getByRole('link', { name: 'strict + merged' }).click();

    const saved = page.waitForEvent('download');
    await page.getByRole('button', { name: 'Save the evidence packet' }).click();
    expect(verifyPacket(await (await saved).path()).isSound).toBe(true);

    await page.getByRole('link', { name: 'Open the step that broke it' }).click();
    await page.getByText('Finished without reading kiln.txt.').first().waitFor();
    await page.goBack();
    await page.getByRole('link', { name: 'Record its status' }).click();
    await page.getByRole('combobox', { name: 'Status' }).selectOption('rejected');
    await page.getByLabel('Note').fill('Answers without reading.');
    await page.getByRole('button', { name: 'Record' }).click();
    await page.getByRole('list', { name: 'Recorded statuses' }).getByText('Answers without reading.').waitFor();
  });
});
