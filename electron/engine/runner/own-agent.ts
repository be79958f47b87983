import type { Entry } from '#shared/bakeoff-file';
import { formatList } from '#shared/format';
import { resolveUserPath } from '../paths.ts';
import { type LoadedSuite, readSuiteFile, suiteFileOf } from '../suites/load-suite.ts';
import type { Player } from '../trial/loop.ts';
import { InstallFolders, mountProblem } from '../trial/outside/install-folders.ts';

export type Sourced = readonly { source: string }[];

const FOR_COMMANDS = ['command', 'mounts', 'env', 'max_tokens'];

/** Each suite's file, and the file of its cases where it has one. */
function filesOf(suites: Sourced): string[] {
  return suites.flatMap(({ source }) => {
    const file = suiteFileOf(source);
    try {
      return file ? [file, readSuiteFile(file, source).files.cases ?? file] : [];
    } catch {
      // A bakeoff keeps its own copy of a suite, so it can go on while the file is being edited.
      return file ?? [];
    }
  });
}

/** The agent that a contestant's harness names, if it names one, with the bakeoff's suites out of its sight. */
export async function agentOf(entry: Entry, suites: Sourced): Promise<Player['agent']> {
  if (!entry.harness.command) return undefined;
  return (await import('../trial/outside/find-agent.ts')).findAgent(entry, filesOf(suites));
}

/** What is wrong with a harness's `command` and the keys that go with it. A missing agent is no mistake in the file. */
export function commandProblems({ name, harness, base }: Entry, suites: readonly LoadedSuite[]): string[] {
  const { command, mounts = [], env } = harness;
  if (!command)
    return mounts.length > 0 || env ? ['`mounts` and `env` are for a `command`. Add one, or remove them.'] : [];
  const aids = Object.entries(harness).flatMap(([key, value]) =>
    value && !FOR_COMMANDS.includes(key) ? `\`${key}\`` : [],
  );
  const others = suites.filter(({ suite }) => suite.kind !== 'agent').map(({ suite }) => `"${suite.name}"`);
  const folders = new InstallFolders(base, filesOf(suites));
  return [
    aids.length > 0 &&
      `"${name}" has a \`command\`, which replaces Bakeoff's harness. Remove ${formatList(aids, 'and')}.`,
    others.length > 0 &&
      `"${name}" has a \`command\`, which runs only suites of the kind \`agent\`. Put ${formatList(others, 'and')} in another bakeoff.`,
    ...mounts.map((mount) => mountProblem(resolveUserPath(base, mount), folders)),
  ].filter((problem) => typeof problem === 'string');
}
