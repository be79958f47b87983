import { chmodSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findAgent } from '#engine/trial/outside/find-agent';
import { scratchFolder } from '#test/support/folders';
import { setEnv } from '#test/support/nvidia-smi';
import { bwrap, testWorkspace } from '#test/support/sandbox';

/** A home folder whose `bin` is on PATH and whose `bakeoff` folder holds a suite. `-> x` stands for a link, and `~` for the home. */
function homeWith(files: Record<string, string>) {
  const home = scratchFolder({ 'bakeoff/suite.yaml': 'hidden tests' });
  for (const [name, written] of Object.entries(files)) {
    const [path, content] = [join(home, name), written.replaceAll('~', home)];
    mkdirSync(dirname(path), { recursive: true });
    if (content.startsWith('-> ')) symlinkSync(content.slice(3), path);
    else writeFileSync(path, content, { mode: 0o755 });
  }
  setEnv('HOME', home);
  setEnv('BAKEOFF_HOME', join(home, '.local/share/bakeoff'));
  setEnv('PATH', `${home}/bin:${home}/.pyenv/shims:${process.env.PATH}`);
  const find = async (...command: string[]) => {
    const agent = await findAgent({ harness: { command }, base: join(home, 'bakeoff') }, [
      join(home, 'bakeoff/suite.yaml'),
    ]);
    if ('cause' in agent) throw new Error(agent.message);
    return { ...agent, seen: agent.mounts.map((path) => relative(home, path)).sort() };
  };
  return { home, find };
}

const NVM = '.nvm/versions/node/v20';
const PYENV = '.pyenv/versions/3.12';
const nvm = { 'bin/node': `-> ~/${NVM}/bin/node`, [`${NVM}/bin/node`]: 'binary' };
const pyenv = {
  [`${PYENV}/bin/python3`]: '-> python3.12',
  [`${PYENV}/bin/python3.12`]: 'binary',
  [`${PYENV}/lib/python3.12/os.py`]: '',
};
const python = [`${PYENV}/bin/python3`, `${PYENV}/bin/python3.12`, `${PYENV}/lib`];
const node = [`${NVM}/bin/node`, 'bin/node'];

test.each<[string, string[], Record<string, string>, string[]]>([
  ['a script beside the suite', ['./agent.sh'], { 'bakeoff/agent.sh': '#!/bin/sh' }, ['bakeoff/agent.sh']],
  ['a script in its own folder', ['sh', 'mine/agent.sh'], { 'bakeoff/mine/agent.sh': '' }, ['bakeoff/mine']],
  ['a script in ~/bin', ['agent'], { 'bin/agent': '#!/bin/sh', 'bin/other': '' }, ['bin/agent']],
  [
    'a file among the arguments',
    ['sh', '-c', 'true', './a.toml', './b.toml'],
    { 'bakeoff/a.toml': '' },
    ['bakeoff/a.toml'],
  ],
  [
    'a script with modules, under nvm',
    ['node', './agent.js'],
    { ...nvm, 'bakeoff/agent.js': '', 'bakeoff/package.json': '{}', 'bakeoff/node_modules/x/index.js': '' },
    [...node, 'bakeoff/agent.js', 'bakeoff/node_modules', 'bakeoff/package.json'],
  ],
  [
    'a link into node_modules',
    ['agent'],
    {
      ...nvm,
      'bin/agent': '-> ../tools/node_modules/@a/b/cli.js',
      'tools/node_modules/@a/b/cli.js': '#!/usr/bin/env -S node --no-warnings',
    },
    [...node, 'tools/node_modules'],
  ],
  [
    "a link into a virtual environment of pyenv's",
    ['agent'],
    {
      ...pyenv,
      'bin/agent': '-> ~/venv/bin/agent',
      'venv/pyvenv.cfg': '',
      'venv/bin/agent': '#!~/venv/bin/python',
      'venv/bin/python': `-> ~/${PYENV}/bin/python3`,
    },
    [...python, 'venv'],
  ],
  [
    'a shim',
    ['./agent.py'],
    {
      ...pyenv,
      'bakeoff/agent.py': '#!/usr/bin/env python3',
      '.pyenv/shims/python3': '#!/bin/sh\nexec "~/.pyenv/libexec/pyenv" exec python3 "$@"',
      '.pyenv/libexec/pyenv': `#!/bin/sh\necho ~/${PYENV}/bin/$2`,
    },
    [...python, 'bakeoff/agent.py'],
  ],
])('%s shows only what it needs', async (_name, command, files, seen) => {
  expect((await homeWith(files).find(...command)).seen).toEqual(seen.toSorted());
});

test('the suite cannot be passed as an argument', async () => {
  await expect(homeWith({}).find('cat', './suite.yaml')).rejects.toThrow('would show');
});

test("an agent's hash follows its whole folder, but not its caches", async () => {
  const digestOf = async (more: Record<string, string>) =>
    (await homeWith({ 'src/mine/agent.sh': '', 'src/mine/prompt': 'a', ...more }).find('~/src/mine/agent.sh')).digest;
  const digest = await digestOf({});
  expect(await digestOf({ 'src/mine/__pycache__/x.pyc': '' })).toBe(digest);
  expect(await digestOf({ 'src/mine/prompt': 'b' })).not.toBe(digest);
});

describe.runIf(bwrap)('in the sandbox', () => {
  test('a private agent runs, and cannot change itself', async () => {
    const { home, find } = homeWith({
      'src/mine/agent': '#!/bin/sh\ncd ~/src/mine; cat prompt; echo b >prompt',
      'src/mine/prompt': 'a',
    });
    for (const path of ['', 'agent', 'prompt']) chmodSync(join(home, 'src/mine', path), 0o700);
    const { argv, mounts, standIns } = await find('~/src/mine/agent');
    const { stdout, stderr } = await (await testWorkspace({ mounts, standIns })).sh(argv);
    expect([stdout, readFileSync(join(home, 'src/mine/prompt'), 'utf8')]).toEqual(['a', 'a']);
    expect(stderr).toMatch(/Read-only|denied/);
  });
});
