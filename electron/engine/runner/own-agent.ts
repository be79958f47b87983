import type { Entry } from '#shared/bakeoff-file';
import { groupBy, sumBy } from '#shared/collections';
import { formatList, formatPercent } from '#shared/format';
import { UNMEASURED_LIMIT } from '#shared/statistics/ranks';
import { resolveUserPath } from '../paths.ts';
import { answerFilesOf, type LoadedSuite, readSuiteFile, suiteFileOf } from '../suites/load-suite.ts';
import { FixGuard, type PastFix } from '../trial/agent/fix-guard.ts';
import type { Player } from '../trial/loop.ts';
import { InstallFolders, mountProblem } from '../trial/outside/install-folders.ts';
import { unobservable } from '../trial/outside/unobservable.ts';
import type { PendingSuite } from './pending.ts';

export type Sourced = readonly { source: string }[];

const FOR_COMMANDS = ['command', 'mounts', 'env', 'max_tokens'];

/** What an agent must not see: the files that the suites were read from, and the past fixes that they ask for. */
function answersTo(suites: Sourced): { files: string[]; fixes: PastFix[] } {
  const read = suites.flatMap(({ source }) => {
    const file = suiteFileOf(source);
    if (!file) return [];
    try {
      const { suite, files } = readSuiteFile(file, source);
      return { files: answerFilesOf(suite, files), fixes: suite.kind === 'agent' ? suite.cases : [] };
    } catch {
      // A bakeoff keeps its own copy of a suite, so it can go on while the file is being edited.
      return { files: [file], fixes: [] };
    }
  });
  return { files: read.flatMap(({ files }) => files), fixes: read.flatMap(({ fixes }) => fixes) };
}

/** The agent that a contestant's harness names, if it names one, with the bakeoff's suites out of its sight. */
export async function agentOf(entry: Entry, suites: Sourced): Promise<Player['agent']> {
  if (!entry.harness.command) return undefined;
  const { files, fixes } = answersTo(suites);
  return (await import('../trial/outside/find-agent.ts')).findAgent(entry, files, fixes);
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
  const { files, fixes } = answersTo(suites);
  const folders = new InstallFolders(base, files, new FixGuard(fixes));
  return [
    aids.length > 0 &&
      `"${name}" has a \`command\`, which replaces Bakeoff's harness. Remove ${formatList(aids, 'and')}.`,
    others.length > 0 &&
      `"${name}" has a \`command\`, which runs only suites of the kind \`agent\`. Put ${formatList(others, 'and')} in another bakeoff.`,
    ...mounts.map((mount) => mountProblem(resolveUserPath(base, mount), folders)),
  ].filter((problem) => typeof problem === 'string');
}

/** Says, before anything runs, which scenarios an outside agent will not be given, and what that does to its rank. */
export function unobservableNotice({ harness }: Entry, work: readonly PendingSuite[]): string | null {
  if (!harness.command) return null;
  const cases = work.flatMap(({ suite, cases: pending }) =>
    pending.map(({ task }) => ({ suite, isLeftOut: task.kind === 'agent' && unobservable(task) !== null })),
  );
  const leftOut = cases.filter(({ isLeftOut }) => isLeftOut);
  if (leftOut.length === 0) return null;
  const domains = [...groupBy(cases, ({ suite }) => suite.domain).values()];
  const shares = domains.map((domain) => sumBy(domain, ({ isLeftOut }) => Number(isLeftOut)) / domain.length);
  const weight = sumBy(shares, (share) => share) / domains.length;
  const suites = formatList([...new Set(leftOut.map(({ suite }) => suite.name))], 'and');
  const rank =
    weight > UNMEASURED_LIMIT || shares.includes(1)
      ? `They carry ${formatPercent(weight)} of these suites' equal-weighted score, so expect no rank. To rank it, leave out ${suites}.`
      : `They are in ${suites}.`;
  return (
    `${leftOut.length} of ${cases.length} scenarios will be unmeasured: they are about the route, approvals or injected faults, ` +
    `which Bakeoff cannot arrange or observe inside another agent. ${rank}`
  );
}
