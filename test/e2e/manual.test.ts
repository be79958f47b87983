import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Command } from 'commander';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { shippedPath } from '#engine/paths';
import { readPlan } from '#engine/runner/read-plan';
import { causeDescriptions } from '#shared/causes';
import { settingsSchema } from '#shared/settings';
import { llamaServer } from '#test/support/llama-swap';
import { anchorsOf, blocksOf, inlineCodeOf, linksOf, pages, textOf } from '#test/support/manual';
import { type Machine, machineFor } from '#test/support/manual-machine';
import { programOrSkip } from '#test/support/programs';
import { program } from '../../electron/cli/commands.ts';

/** The only blocks that are not run, by how they start. */
const NOT_RUN: [page: string, start: string, reason: string][] = [
  ['README.md', 'npm ci', 'It installs from the network, and runs these tests.'],
  ['docs/headless.md', 'ssh -L', 'It needs a second machine.'],
  ['docs/llama-swap.md', 'BAKEOFF_TEST_LLAMA_SWAP=', 'It runs other tests, on a program that CI lacks.'],
  ['docs/performance.md', 'npm install -g', 'It installs the peers from the network.'],
  ['docs/reliability.md', 'npm run faults', 'It runs other tests, at length.'],
  ['docs/rescoring.md', 'Trial  Contestant', 'It is output.'],
  ['docs/statistics.md', 'centre =', 'It is a formula.'],
  ['docs/statistics.md', 'npx vitest', 'It runs other tests.'],
];

const examplesOf = (page: string) =>
  blocksOf(page).filter(({ body }) => !NOT_RUN.some(([own, start]) => own === page && body.startsWith(start)));

const fileNameOf = (body: string) => /^# (\S+)\n/.exec(body)?.[1];

function madeReal(body: string, { names }: Machine) {
  const addresses = body.match(/(?<=https?:\/\/)[^\s/'"]+|\d+(\.\d+){3}(:\d+)?/g) ?? [];
  const unknown = addresses.filter((address) => !names.has(address));
  if (unknown.length > 0) throw new Error(`No stand-in answers at ${unknown.join(', ')}.`);
  return [...names].reduce((text, [name, real]) => text.replaceAll(name, real), body);
}

async function runLine(line: string, { sh }: Machine) {
  expect(line, 'Only Bakeoff is run. List any other block in NOT_RUN.').toMatch(/^bakeoff /);
  const child = sh(line);
  if (line.startsWith('bakeoff serve')) {
    await Promise.race([once(child.stdout, 'data'), child]);
    child.kill('SIGINT');
  }
  expect((await child).exitCode).toBe(0);
}

async function runBlock(language: string, body: string, machine: Machine) {
  const name = fileNameOf(body);
  if (language === 'sh') for (const line of body.trim().split('\n')) await runLine(line, machine);
  else if (name) machine.write({ [name]: body });
  else if (language === 'json') settingsSchema.parse(JSON.parse(body));
  else if (language === 'yaml') {
    machine.write({ 'example.yaml': body });
    if ('cases' in parse(body)) await machine.sh('bakeoff tasks check ./example.yaml');
    else readPlan(join(machine.cwd, 'example.yaml'));
  } else throw new Error(`This block is neither run nor listed in NOT_RUN:\n${body}`);
}

const canRun = llamaServer && programOrSkip('bwrap') && programOrSkip('git') && process.platform === 'linux';

describe.skipIf(!canRun)('the examples', () => {
  test.for(pages.filter((page) => examplesOf(page).length > 0))('of %s run', async (page) => {
    const machine = await machineFor(page);
    for (const { language, body } of examplesOf(page)) await runBlock(language, madeReal(body, machine), machine);

    // A named file that no command reads would be checked by nothing.
    const named = examplesOf(page).flatMap(({ body }) => fileNameOf(body) ?? []);
    const commands = examplesOf(page).flatMap(({ language, body }) => (language === 'sh' ? body.split(/\s/) : []));
    expect(commands).toEqual(expect.arrayContaining(named));
  });
});

test('every relative link leads to a file, and to a heading that it has', () => {
  const broken = pages.flatMap((page) =>
    linksOf(page)
      .filter((link) => {
        const [path, anchor] = link.split('#');
        const target = path ? posix.join(posix.dirname(page), path) : page;
        return !existsSync(shippedPath(target)) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map((link) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

test('the README links every page', () => {
  expect(['README.md', ...linksOf('README.md')]).toEqual(expect.arrayContaining(pages));
});

test('the table of commands has every command of the program, and no other', () => {
  const namesUnder = (parent: Command): string[] =>
    parent.commands.flatMap((command) => {
      const below = namesUnder(command).map((name) => `${command.name()} ${name}`);
      // A command with arguments does something itself, as `models` does.
      return below.length === 0 || command.registeredArguments.length > 0 ? [command.name(), ...below] : below;
    });
  const table = textOf('docs/cli.md')
    .split('\n## ')
    .find((section) => section.startsWith('Commands'));
  const listed = [...table!.matchAll(/^\| `([a-z-]+(?: [a-z-]+)?)[ `]/gm)].map(([, name]) => name!);
  expect(listed.toSorted()).toEqual(namesUnder(program).toSorted());
});

/** Flags of other programs, which the pages name by themselves. */
const FOREIGN_FLAGS = ['--n-cpu-moe', '--fit', '--host', '--repeat'];

const flagsOf = (command: Command): string[] => command.options.flatMap(({ long }) => long ?? []);
const everyFlagUnder = (command: Command): string[] => [
  ...flagsOf(command),
  ...command.commands.flatMap(everyFlagUnder),
];

/** The words of some inline code that the program does not know. Code that is not for Bakeoff has none. */
function unknownWordsIn(code: string): string[] {
  const words = code.replace(/^bakeoff( |$)/, '').split(/[ =]/);
  const flags = words.filter((word) => /^--\w/.test(word));
  if (code.startsWith('--'))
    return flags.filter((flag) => ![...everyFlagUnder(program), ...FOREIGN_FLAGS].includes(flag));
  let command = program;
  for (const word of words) {
    const below = command.commands.find((each) => each.name() === word);
    const needsCommand = command.commands.length > 0 && command.registeredArguments.length === 0;
    if (!below && needsCommand && code.startsWith('bakeoff ')) return [word];
    if (!below) break;
    command = below;
  }
  return command === program ? [] : flags.filter((flag) => !flagsOf(command).includes(flag));
}

test('every command and flag in the prose is one that the program declares', () => {
  const planted = ['bakeoff reprot', 'bakeoff tasks lsit', 'bakeoff show 1 --limit 2', 'list --jsno', '--intoo ID'];
  expect(planted.flatMap(unknownWordsIn)).toEqual(['reprot', 'lsit', '--limit', '--jsno', '--intoo']);
  const wrong = pages.flatMap((page) =>
    inlineCodeOf(page).flatMap((code) => (unknownWordsIn(code).length > 0 ? `${page}: ${code}` : [])),
  );
  expect(wrong).toEqual([]);
});

test('the tables of causes have every cause, in the words of the program', () => {
  const rows = Object.entries(causeDescriptions).map(([cause, words]) => `| \`${cause}\` | ${words} |`);
  expect(rows.filter((row) => !textOf('docs/scoring.md').includes(row))).toEqual([]);
});
