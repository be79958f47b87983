import { shorten } from '#shared/format';
import type { CheckRun } from '#shared/trace';
import type { Finding } from './judge-text.ts';
import { readNumeral } from './numbers.ts';

const NUMBER = /^[-+]?(0|[1-9]\d{0,14})(\.\d+)?$/;
/** Past these, the digits of a double are binary rounding: 0.1 + 0.2 is 0.3. */
const SURE_DIGITS = 15;

export function tidyLines(text: string): string[] {
  return text
    .trimEnd()
    .split('\n')
    .map((line) => line.trimEnd());
}

/**
 * Line by line. Letter case counts, as it does to whatever reads a program's output. Unless `isExact`, 8 is 8.0;
 * but 1.1 is 1.10 only where the key is a number, since text may be a version or ask for two decimals.
 */
export function isSameOutput(expected: string | number, got: string, isExact = false): boolean {
  if (isExact) return tidyLines(String(expected)).join('\n') === tidyLines(got).join('\n');
  const wordsOf = (text: string): string[] => text.trim().match(/\S+|\n/g) ?? [];
  const rounded = (word: string): number => Number(Number(word).toPrecision(SURE_DIGITS));
  const isSameWord = (a: string, b: string): boolean => {
    if (!NUMBER.test(a) || !NUMBER.test(b)) return a === b;
    const isByValue = typeof expected === 'number' || [a, b].some((word) => word.length > SURE_DIGITS + 1);
    return isByValue ? rounded(a) === rounded(b) : readNumeral(a) === readNumeral(b);
  };
  const [wanted, printed] = [wordsOf(String(expected)), wordsOf(got)];
  return wanted.length === printed.length && wanted.every((word, index) => isSameWord(word, printed[index] ?? ''));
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
export function judgeCheck(
  at: string,
  run: CheckRun,
  wanted: { stdout?: string | number; exact?: boolean },
): Finding | null {
  const finding = (cause: Finding['cause'], summary: string, got: string): Finding => ({
    cause,
    summary: `${at}: ${summary}`,
    differences: [{ at, expected: wanted.stdout ?? 'exit status 0', got: shorten(got, 4000) }],
  });
  const isRightOutput = wanted.stdout === undefined || isSameOutput(wanted.stdout, run.stdout, wanted.exact);
  // A check may try one program and fall back on another.
  if (run.exitCode === 0 && !run.limit && isRightOutput) return null;
  if (run.missingProgram)
    return finding('program-missing', `the sandbox has no ${run.missingProgram}. Install it.`, run.stderr);
  if (run.limit) return finding('code-limit', `stopped at the ${run.limit} limit.`, run.stdout);
  if (run.exitCode !== 0) {
    const said = run.stderr.trim() || run.stdout.trim();
    return finding('code-error', `exit status ${run.exitCode}. ${shorten(gistOf(said), 160)}`.trim(), said);
  }
  const quote = (text: string): string => shorten(JSON.stringify(text.trim()), 70);
  return finding('wrong-output', `expected ${quote(String(wanted.stdout))}, got ${quote(run.stdout)}.`, run.stdout);
}
