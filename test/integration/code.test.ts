import { describe, expect, test } from 'vitest';
import { scratchCli } from '#test/support/cli';
import { programOrSkip } from '#test/support/programs';
import { playIn } from '#test/support/scoring';
import { scriptedServer } from '#test/support/scripted-server';

const double = {
  checks: [
    { stdin: '4', stdout: '8' },
    { stdin: '-3', stdout: '-6' },
  ],
};
const fenced = (code: string, language = 'python') => `\`\`\`${language}\n${code}\n\`\`\``;
const right = 'print(2 * int(input()))';

describe.skipIf(!programOrSkip('bwrap'))('a code trial', () => {
  test.each([
    [fenced(right), null],
    [right, null],
    [`Try <code>${right}</code>.`, null],
    [`Here:${fenced(right)}\nRun it:\n${fenced('echo 4 | python a.py', 'bash')}\n${fenced('8', '')}`, null],
    [`${fenced('print(input())')}\nNo, wait:\n${fenced(right)}\nTry ${fenced('print(2 * 4)')}`, null],
    [`1. The program:\n   \`\`\`py\r\n   n = float(input())\r\n   print(n * 2)`, null],
    [`\`\`\`python\n${right}\`\`\`\nThat is all.`, null],
    [`Here is the code:\n\n${right}`, null],
    [
      ['import operator', 'def twice(n): return operator.mul(n, 2)', 'print(twice(int(input())))']
        .map((part) => fenced(part))
        .join('\nThen:\n'),
      null,
    ],
    [`${fenced('def f(n): return n\nprint(f(input()))')}\nNo:\n${fenced('print(f(int(input())) * 2)')}`, 'code-error'],
    [fenced('print(int(input()) * (0.1 + 0.2) / 0.15)'), null],
    [fenced('print(int(input()) * 2.000001)'), 'wrong-output'],
    [`${fenced(right)}\nExample:\n${fenced(`>>> ${right}\n4\n8`)}`, null],
    [`${right}\n\nThis reads a number and doubles it.`, null],
    [fenced(`def main():\n    '''\n    \`\`\`\n    4\n    \`\`\`\n    '''\n    ${right}\nmain()`), null],
    [fenced('    n = int(input())\n\n    print(n * 2)'), null],
    [fenced(right, 'main.py'), null],
    [fenced(right, 'text'), null],
    [fenced('console.log(8)', 'js'), 'no-code'],
    [fenced('print(8)'), 'wrong-output'],
    [fenced('print(1 / 0)'), 'code-error'],
    [fenced('import numpy_of_my_own'), 'code-error'],
    [fenced('while True: print("x" * 9999)'), 'code-limit'],
    ['Multiply it by two.', 'no-code'],
    ['', 'empty-reply'],
  ])('judges %j', async (reply, cause) => {
    expect((await playIn({ kind: 'code' }, double, reply)).cause).toBe(cause);
  });

  test('gives each check a fresh workspace', async () => {
    const program = `import os\nassert not os.path.exists("seen")\nopen("seen", "w")\n${right}`;
    expect((await playIn({ kind: 'code' }, double, fenced(program))).outcome).toBe('pass');
  });

  test('runs from the command line, and is unmeasured where there is no sandbox', async () => {
    const server = await scriptedServer(() => fenced(right));
    const files = {
      'suite.yaml': { name: 'scripts', kind: 'code', cases: [{ id: 'double', prompt: 'Double it.', ...double }] },
      'run.yaml': { runs: 2, contestants: [{ name: 'a', url: server.url }], suites: ['./suite.yaml'] },
    };
    const bare = scratchCli(files, { PATH: '' });
    await bare.bakeoff('run', 'run.yaml');
    expect(await bare.trials()).toMatchObject([{ cause: 'sandbox-missing' }, { cause: 'sandbox-missing' }]);
    expect(server.requests).toEqual([]);
    const cli = scratchCli(files);
    await cli.output('run', 'run.yaml');
    expect(await cli.trials()).toMatchObject([{ outcome: 'pass' }, { outcome: 'pass' }]);
  });
});
