import { resolve } from 'node:path';
import { type CommitOptions, suiteFromCommit } from '#engine/suites/from-commit/from-commit';
import { print, printNote } from './output.ts';

export async function fromCommit(
  repository: string,
  revision: string,
  options: Omit<CommitOptions, 'out'> & { out?: string },
): Promise<void> {
  const out = resolve(options.out ?? `case-${revision.replace(/\W+/g, '-')}`);
  printNote('Running the tests before and after the fix.');
  const { notes } = await suiteFromCommit(resolve(repository), revision, {
    ...options,
    out,
    mount: options.mount?.map((each) => resolve(each)),
  });
  print(out);
  for (const note of notes) printNote(note);
}
