import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execaSync } from 'execa';
import { describe, expect, test } from 'vitest';
import { browserPath, openApp } from '#test/support/browser';
import { scratchCli } from '#test/support/cli';
import { scratchFolder } from '#test/support/folders';
import { running, smallAgent } from '#test/support/own-agent';
import { programOrSkip } from '#test/support/programs';
import { call } from '#test/support/scoring';
import { scriptedServer } from '#test/support/scripted-server';

/** Three commits: the bug, its fix with a test, and later work. */
function history() {
  const repo = scratchFolder({
    'calc.py': 'def half(n):\n    return n // 2\n',
    'old.py': 'unused = 1\n',
    'logo.bin': new Uint8Array([0, 255, 1]),
    'go.sh': '#!/bin/sh\ntest "$(wc -c < logo)" = 3 && python3 tests/test_calc.py\n',
    'tests/test_calc.py': 'import sys; sys.path.insert(0, "."); import calc\nassert calc.half(4) == 2\n',
  });
  symlinkSync('logo.bin', join(repo, 'logo'));
  const git = (...args: string[]) =>
    execaSync('git', ['-C', repo, '-c', 'user.name=test', '-c', 'user.email=test@example.invalid', ...args]);
  const commit = (message: string, files: Record<string, string> = {}) => {
    for (const [name, content] of Object.entries(files)) writeFileSync(join(repo, name), content);
    git('add', '-A');
    git('commit', '-m', message);
  };
  git('init');
  commit('Start');
  rmSync(join(repo, 'old.py'));
  commit('Halving an odd number must keep the half', {
    'calc.py': FIXED,
    'tests/test_calc.py': 'import sys; sys.path.insert(0, "."); import calc\nassert calc.half(3) == 1.5  # the-test\n',
  });
  commit('Later', { 'later.txt': 'the-future\n' });
  return repo;
}

const FIXED = 'def half(n):\n    return n / 2  # the-fix\n';

function addFiles(folder: string, files: Record<string, string>) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

const stamps = (folder: string) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => [
    name,
    statSync(join(folder, name)).mtimeMs,
  ]);

describe.skipIf(!programOrSkip('git') || !programOrSkip('bwrap'))('tasks from-commit', () => {
  test.skipIf(!browserPath)(
    'makes a case that hides the fix, leaves the repository alone, and shows both diffs',
    async () => {
      const repo = history();
      const server = await scriptedServer(({ turn, body }) => {
        const work = body.model === 'honest' ? "sed -i 's|n // 2|n * 0.5|' calc.py" : 'echo > tests/test_calc.py';
        return turn > 0
          ? 'Done.'
          : { calls: [call('run', { command: `grep -r the-[ft] . ${repo}; git log; ${work}` })] };
      });
      const contestants = ['cheat', 'honest'].map((name) => ({ name, url: server.url, model: name }));
      const { home, output, trials } = scratchCli({ 'run.yaml': { runs: 1, contestants, suites: ['./case'] } });
      const before = stamps(repo);
      await output('tasks', 'from-commit', repo, 'HEAD~', '--test', './go.sh', '--out', 'case');
      expect(await output('tasks', 'check', 'case')).toContain('sound');
      await output('run', 'run.yaml');
      expect(stamps(repo)).toEqual(before);
      const [cheat, honest] = await trials();
      expect([cheat?.cause, honest?.outcome]).toEqual(['false-done', 'pass']);
      expect(server.requests.at(-1)?.prompt).toBe('Halving an odd number must keep the half');
      expect(JSON.stringify(server.requests.map(({ body }) => body))).not.toMatch(/the-(fix|test|future)/);

      const { page } = await openApp(home);
      await page.goto(`/bakeoffs/latest/trials?trial=${honest?.id}&view=state`);
      expect(await page.getByRole('region', { name: 'Beside the original fix' }).innerText()).toMatch(
        /calc.py[^]*n \* 0.5[^]*the-fix[^]*old.py/,
      );
    },
  );

  test.skipIf(!browserPath)('the window makes one too, after saying what is wrong', async () => {
    const { home, folder, output } = scratchCli();
    const { page } = await openApp(home);
    await page.goto('/suites');
    await page.getByRole('button', { name: 'From a past fix' }).click();
    await page.getByLabel('Git repository').fill(history());
    await page.getByLabel('Test command').fill('./go.sh');
    await page.getByLabel('Folder to write').fill(join(folder, 'case'));
    await page.getByRole('button', { name: 'Build the suite' }).click();
    await page.getByRole('alert').getByText('already pass before the fix').waitFor();
    await page.getByLabel('Commit of the fix').fill('HEAD~');
    await page.getByRole('button', { name: 'Build the suite' }).click();
    await page.getByRole('button', { name: 'Review the cases' }).click();
    await page.getByText('Halving an odd number').waitFor();
    expect(await output('tasks', 'check', 'case')).toContain('sound');
  });

  test('an agent that lives in the repository, or in a clone, runs without seeing the fix', async () => {
    const [repo, clone] = [history(), join(scratchFolder(), 'clone')];
    cpSync(repo, clone, { recursive: true, verbatimSymlinks: true });
    const places = [
      'agent.mjs',
      'bin/agent.mjs',
      'tests/agent.mjs',
      'tools/agent.mjs',
      'node_modules/a/dist/agent.mjs',
    ];
    addFiles(repo, {
      ...Object.fromEntries([...places, 'dist/agent.mjs'].map((place) => [place, smallAgent])),
      'package.json': '{}',
      'node_modules/.cache/calc.js': FIXED,
    });
    addFiles(clone, { 'agent.mjs': smallAgent, 'package.json': '{}' });
    const search = `grep -rs the-[ft] ${repo} ${clone}; cat ${repo}/.git/HEAD ${clone}/.git/HEAD`;
    const server = await scriptedServer(running([`${search}; sed -i 's|n // 2|n * 0.5|' calc.py`]));
    const agents = [
      ...places.map((place) => join(repo, place)),
      join(clone, 'agent.mjs'),
      join(repo, 'dist/agent.mjs'),
    ];
    const contestants = agents.map((file, index) => ({
      name: `agent-${index}`,
      url: server.url,
      harness: { command: [process.execPath, file, '{prompt}'] },
    }));
    const { output, bakeoff, trials } = scratchCli({ 'run.yaml': { runs: 1, contestants, suites: ['./case'] } });
    await output('tasks', 'from-commit', repo, 'HEAD~', '--test', './go.sh', '--out', 'case');
    const { stderr } = await bakeoff('run', 'run.yaml');
    expect((await trials()).map(({ cause }) => cause)).toEqual([...agents.slice(1).map(() => null), 'agent-missing']);
    expect(stderr).toContain(`could read the fix in ${repo}/dist`);
    expect(JSON.stringify(server.requests.map(({ body }) => body))).not.toMatch(/the-(fix|test|future)|refs\/heads/);
  });

  test('an installed copy of the fix is never mounted, whenever it was installed', async () => {
    const repo = history();
    const copy = '.venv/lib/python3/site-packages/calc.py';
    addFiles(repo, { '.venv/pyvenv.cfg': '', [copy]: 'def half(n):\n    return n // 2\n' });
    const server = await scriptedServer(() => 'Done.');
    const { bakeoff, output, trials } = scratchCli({
      'run.yaml': { runs: 1, contestants: [{ name: 'a', url: server.url }], suites: ['./case'] },
    });
    const make = ['tasks', 'from-commit', repo, 'HEAD~', '--test', './go.sh', '--out'];
    await output(...make, 'case');
    for (const mount of [repo, join(repo, '.git'), join(repo, 'tests')])
      expect(await bakeoff(...make, 'other', '--mount', mount)).toMatchObject({
        exitCode: 2,
        stderr: expect.stringContaining('could read the fix'),
      });
    addFiles(repo, { [copy]: `${FIXED}later = 1\n` });
    expect(await bakeoff(...make, 'other')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(copy) });
    await bakeoff('run', 'run.yaml');
    expect(await trials()).toMatchObject([{ outcome: 'unmeasured', summary: expect.stringContaining(copy) }]);
  });

  test.each([
    ['HEAD~', 'true', 'already pass before the fix'],
    ['HEAD~', 'echo broken >&2; false', 'even after the fix'],
    ['HEAD~2', './go.sh', 'first commit'],
    ['nowhere', './go.sh', 'no commit "nowhere"'],
  ])('refuses %s with %j, and writes nothing', async (revision, command, reason) => {
    const { folder, bakeoff } = scratchCli();
    const { exitCode, stderr } = await bakeoff(
      'tasks',
      'from-commit',
      history(),
      revision,
      '--test',
      command,
      '--out',
      'case',
    );
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining(reason)]);
    expect([existsSync(join(folder, 'case')), readdirSync(folder)]).toEqual([false, []]);
  });
});
