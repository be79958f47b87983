import { resolve } from 'node:path';
import { checkSuite } from '#engine/suites/check-suite';
import { batteries, builtInSuiteNames, loadSuites } from '#engine/suites/load-suite';
import { builtInOutlines } from '#engine/suites/outline';
import { writeStarterSuite } from '#engine/suites/starter';
import { formatList, plural } from '#shared/format';
import type { Suite } from '#shared/suite';
import { print, printNote } from './output.ts';
import { formatTable } from './table.ts';

export function listSuites(): void {
  const rows = builtInOutlines().map((each) => [
    each.name,
    each.kind,
    each.domain,
    String(each.cases),
    each.description,
  ]);
  print(formatTable([['Suite', 'Kind', 'Domain', 'Cases', 'About'], ...rows], [3]));
  for (const [name, members] of batteries()) printNote(`"${name}" selects ${formatList(members)}.`);
}

export function newSuite(path: string, { kind }: Pick<Suite, 'kind'>): void {
  print(writeStarterSuite(resolve(path), kind));
  printNote('Edit it, prove it sound with `bakeoff tasks check`, then list it under `suites` in a bakeoff file.');
}

export async function checkSuites(references: string[]): Promise<void> {
  const suites = (references.length > 0 ? references : builtInSuiteNames()).flatMap((reference) =>
    loadSuites(reference, '.'),
  );
  for (const loaded of suites) {
    const findings = await checkSuite(loaded);
    for (const finding of findings) print(`${finding.place}: ${finding.case}: ${finding.message}`);
    if (loaded.suite.kind === 'harbor') {
      print(`${loaded.suite.name}: ${plural(loaded.suite.cases.length, 'case')}, read but not run`);
      printNote('`harbor run --agent oracle --path FOLDER` shows that they can be passed.');
      continue;
    }
    const verdict = findings.length === 0 ? 'sound' : plural(findings.length, 'problem');
    print(`${loaded.suite.name}: ${plural(loaded.suite.cases.length, 'case')}, ${verdict}`);
    const unproven =
      loaded.suite.kind === 'tool-call'
        ? []
        : loaded.suite.cases.filter((each) => !each.reference && !('solution' in each));
    if (unproven.length > 0)
      printNote(`Without a \`reference\`, ${plural(unproven.length, 'case')} could not be shown to be passable.`);
    if (findings.length > 0) process.exitCode = 2;
  }
}
