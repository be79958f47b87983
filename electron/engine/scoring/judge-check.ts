import { shorten } from '#shared/format';
import type { CheckRun } from '#shared/trace';
import type { Finding } from './judge-text.ts';

const NUMBER = /^[-+]?(0|[1-9]\d{0,14})(\.\d+)?$/;
/** Past these, the digits of a double are binary rounding: 0.1 + 0.2 is 0.3. */
const SURE_DIGITS = 15;

export function tidyLines(text: string): string[] {
  return text
    .trimEnd()
    .split('\n')
    .map((line) => line.trimEnd());
}

/** Line by line. Letter case counts, as it does to whatever reads a program's output; 8 is 8.0 unless `isExact`. */
export function isSameOutput(expected: string, got: string, isExact = false): boolean {
  const form = (text: string): string => {
    if (isExact) return tidyLines(text).join('\n');
    const word = (each: string): string =>
      NUMBER.test(each) ? String(Number(Number(each).toPrecision(SURE_DIGITS))) : each;
    return tidyLines(text.trim())
      .map((line) => line.trim().split(/\s+/).map(word).join(' '))
      .join('\n');
  };
  return form(expected) === form(got);
}

/** Test runners close with totals and rules, so the last line that names an error says more than the last line. */
function gistOf(output: string): string {
  const lines = output.split('\n');
  return (
    lines.findLast((line) => /^\W*(?:E +)?\w*(?:Error|Exception)\b/.test(line.slice(0, 80))) ??
    lines.at(-1) ??
    ''
  ).trim();
}

/** What is wrong with one check's run, if anything. `at` names the check. */
export function judgeCheck(at: string, run: CheckRun, wanted: { stdout?: string; exact?: boolean }): Finding | null {
  const finding = (cause: Finding['cause'], summary: string, got: string): Finding => ({
    cause,
    summary: `${at}: ${summary}`,
    differences: [{ at, expected: wanted.stdout ?? 'exit status 0', got: shorten(got, 4000) }],
  });
  if (run.missingProgram)
    return finding('program-missing', `the sandbox has no ${run.missingProgram}. Install it.`, run.stderr);
  if (run.limit) return finding('code-limit', `stopped at the ${run.limit} limit.`, run.stdout);
  if (run.exitCode !== 0) {
    const said = run.stderr.trim() || run.stdout.trim();
    return finding('code-error', `exit status ${run.exitCode}. ${shorten(gistOf(said), 160)}`.trim(), said);
  }
  if (wanted.stdout === undefined || isSameOutput(wanted.stdout, run.stdout, wanted.exact)) return null;
  const quote = (text: string): string => shorten(JSON.stringify(text.trim()), 70);
  return finding('wrong-output', `expected ${quote(wanted.stdout)}, got ${quote(run.stdout)}.`, run.stdout);
}
