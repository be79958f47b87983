import { resolve } from 'node:path';
import { type CommitOptions, suiteFromCommit } from '#engine/suites/from-commit/from-commit';
import { plural } from '#shared/format';
import { print, printNote } from './output.ts';

export async function fromCommit(
  repository: string,
  revision: string,
  options: Omit<CommitOptions, 'out'> & { out?: string },
): Promise<void> {
  const out = resolve(options.out ?? `case-${revision.replace(/\W+/g, '-')}`);
  printNote('Running the tests before and after the fix.');
  const { hidden, fixed } = await suiteFromCommit(resolve(repository), revision, {
    ...options,
    out,
    mount: options.mount?.map((each) => resolve(each)),
  });
  print(out);
  printNote(
    `The tests fail before the fix and pass after it. The fix changed ${plural(fixed.length, 'file')}, and ${plural(hidden.length, 'test file')} of its own stay hidden.`,
  );
  printNote(
    'Read the prompt in suite.yaml: a commit message can give the fix away, or leave out names that the tests rely on.',
  );
}
