import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { stringify } from 'yaml';
import { plural } from '#shared/format';
import { shellWord } from '#shared/shell';
import { InputError, OperationError } from '../../errors.ts';
import { readText } from '../../files/read-text.ts';
import { scoreTrial } from '../../scoring/score-trial.ts';
import { isWithin } from '../../trial/agent/paths.ts';
import { requireFixOutOfReach } from '../../trial/agent/task-workspace.ts';
import { isSystem } from '../../trial/outside/install-folders.ts';
import { replay } from '../../trial/replay.ts';
import { tasksOf } from '#shared/suite';
import { loadSuite } from '../load-suite.ts';
import { scriptsOf } from '../reference.ts';
import { dependenciesOf } from './dependencies.ts';
import { Repository, type TreeEntry } from './git.ts';

const TEST_FILE =
  /(^|\/)(tests?|specs?|__tests__|testdata)\/|(^|\/)(test[_.-]|tests\.|conftest\.py$|check\.)[^/]*$|[._-](test|spec)\.\w+$/i;
const TRAILER = /^[\w-]+-by: .*$\n?/gim;
const LINK_MODE = '120000';

export interface CommitOptions {
  test: string;
  out: string;
  /** A file that holds the request, in place of the commit's message. */
  request?: string;
  /** Patterns for the test files, in place of the usual names. */
  tests?: string[];
  mount?: string[];
  seconds: number;
}

type Tree = Map<string, TreeEntry>;

/** Writes a suite of one case from a past fix, once its tests are shown to fail before the fix and pass after it. */
export async function suiteFromCommit(
  folder: string,
  revision: string,
  options: CommitOptions,
): Promise<{ file: string; notes: string[] }> {
  const { out } = options;
  if (existsSync(out) && readdirSync(out).length > 0) throw new InputError(`${out} is not empty. Name a new folder.`);
  const repository = new Repository(await new Repository(folder).text('rev-parse', '--show-toplevel'));
  if (isSystem(repository.folder))
    throw new InputError(
      `Every sandbox can read ${repository.folder}, and so the fix. Move the repository out of /usr.`,
    );
  const commit = await repository.commit(revision, `${repository.folder} has no commit "${revision}".`);
  const parent = await repository.commit(
    `${commit}^`,
    `${revision} is the first commit, so there is no state before it.`,
  );
  const [before, after] = await Promise.all([repository.tree(parent), repository.tree(commit)]);

  const isTest = (path: string): boolean =>
    options.tests?.some((pattern) => isWithin(pattern, path)) ?? TEST_FILE.test(path);
  const only = (tree: Tree, keep: (path: string) => boolean): Tree => new Map([...tree].filter(([path]) => keep(path)));
  const hasChanged = (path: string): boolean => before.get(path)?.object !== after.get(path)?.object;
  const deleted = [...before.keys()].filter((path) => !after.has(path));
  // Every test is put back for the check, so that editing an old one gains nothing.
  const [hidden, solution] = [only(after, isTest), only(after, (path) => hasChanged(path) && !isTest(path))];
  const removed = deleted.filter((path) => !isTest(path));
  if (solution.size + removed.length === 0)
    throw new InputError(`${revision} changes only test files. Say which are tests with --tests.`);

  const dependencies = dependenciesOf(repository.folder, (name) =>
    [...before.keys()].some((path) => isWithin(name, path)),
  );
  const mounts = [...dependencies.mounts, ...(options.mount ?? [])];
  // Copies of the fix are looked for later, once its files have been read.
  requireFixOutOfReach({ commit, files: {}, hidden: {} }, mounts);
  const staleTests = deleted.filter(isTest).map(shellWord);
  const suiteCase = {
    id: commit.slice(0, 10),
    prompt: (options.request
      ? readText(options.request, 1)
      : (await repository.text('log', '-1', '--format=%B', commit)).replace(TRAILER, '')
    ).trim(),
    commit,
    files_from: 'workspace',
    hidden_from: 'hidden',
    solution_from: 'solution',
    solution: removed.length > 0 ? Object.fromEntries(removed.map((path) => [path, null])) : undefined,
    mounts,
    path: dependencies.path,
    resources: { memory_mib: 4096, processes: 1024, disk_mib: 1024 },
    expect: {
      commands: [
        {
          run: (staleTests.length > 0 ? `rm -f -- ${staleTests.join(' ')}; ` : '') + options.test,
          seconds: options.seconds,
        },
      ],
    },
  };

  mkdirSync(dirname(out), { recursive: true });
  const draft = mkdtempSync(`${out}.draft-`);
  try {
    await writeTree(repository, before, join(draft, 'workspace'), dependencies.links);
    await writeTree(repository, hidden, join(draft, 'hidden'));
    await writeTree(repository, solution, join(draft, 'solution'));
    const name = `${basename(repository.folder)}-${commit.slice(0, 7)}`;
    writeFileSync(
      join(draft, 'suite.yaml'),
      stringify({ name, kind: 'agent', domain: basename(repository.folder), cases: [suiteCase] }),
    );
    await prove(draft);
    renameSync(draft, out);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
  const [fixed, tests] = [solution.size + removed.length, [...hidden.keys()].filter(hasChanged).length];
  const notes = [
    `The tests fail before the fix and pass after it. The fix changed ${plural(fixed, 'file')}, and the agent will not see its ${plural(tests, 'test file')}.`,
    "Read the case's prompt: a commit message can give the fix away, or leave out names that the tests rely on.",
  ];
  return { file: join(out, 'suite.yaml'), notes };
}

async function writeTree(
  repository: Repository,
  tree: Tree,
  root: string,
  moreLinks = new Map<string, string>(),
): Promise<void> {
  const contents = await repository.contents([...tree.values()].map(({ object }) => object));
  const links = new Map(moreLinks);
  mkdirSync(root);
  for (const path of [...tree.keys(), ...links.keys()]) mkdirSync(dirname(join(root, path)), { recursive: true });
  for (const [index, [path, { mode }]] of [...tree].entries()) {
    const content = contents[index] ?? '';
    if (mode === LINK_MODE) links.set(path, content.toString());
    else writeFileSync(join(root, path), content, { mode: mode.endsWith('755') ? 0o755 : 0o644 });
  }
  // Last, so that nothing is ever written through one.
  for (const [path, target] of links) symlinkSync(target, join(root, path));
}

async function prove(folder: string): Promise<void> {
  const [task] = tasksOf(loadSuite(folder, '.').suite);
  if (task?.kind !== 'agent') throw new OperationError('The case could not be read back.');
  requireFixOutOfReach(task, task.mounts);
  for (const isFixed of [false, true]) {
    const trace = await replay(task, isFixed ? (scriptsOf(task).reference ?? []) : [{ text: 'I changed nothing.' }]);
    const { outcome, summary } = scoreTrial(task, trace);
    if (outcome === 'unmeasured') throw new OperationError(`The tests cannot be run. ${summary}`);
    if (!isFixed && outcome === 'pass')
      throw new InputError(
        'The tests already pass before the fix, so they cannot tell whether an agent made it. Check --test.',
      );
    if (!isFixed || outcome === 'pass') continue;
    const output = (trace.checks ?? [])
      .map(({ stdout, stderr }) => stdout + stderr)
      .join('')
      .trim()
      .slice(-2000);
    throw new InputError(
      `The tests fail even after the fix. They run with no network; add what they need with --mount. They said:\n${output || summary}`,
    );
  }
}
