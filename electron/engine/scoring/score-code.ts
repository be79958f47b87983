import type { CodeTask } from '#shared/suite/code';
import type { Trace } from '#shared/trace';
import type { Verdict } from '#shared/verdict';
import { extractProgram } from '../trial/extract-program.ts';
import { judgeCheck } from './judge-check.ts';
import { NEVER_ASKED, verdictOf, verdictOfEnding } from './verdicts.ts';

const MOST_DIFFERENCES = 5;

export function scoreCode(task: CodeTask, trace: Trace): Verdict {
  const ended = verdictOfEnding(trace);
  const reply = trace.steps.at(-1)?.reply;
  if (ended || !reply) return ended ?? NEVER_ASKED;
  if (reply.text.trim() === '') return verdictOf('empty-reply', 'The reply was empty.', 0);
  if (extractProgram(reply.text) === null) return verdictOf('no-code', 'The reply holds no Python program.', 0);

  const judged = task.checks.map((check, index) => {
    const label = `Check ${index + 1}`;
    const run = trace.checks?.find(({ stdin }) => stdin === check.stdin);
    return { label, wasRun: run !== undefined, finding: run ? judgeCheck(label, run, check) : null };
  });
  const findings = judged.flatMap(({ finding }) => finding ?? []);
  const [first] = findings;
  if (!first && judged.some(({ wasRun }) => !wasRun)) return verdictOf('harness-fault', 'A check was never run.', 0);
  const differences = findings.slice(0, MOST_DIFFERENCES).flatMap((finding) => finding.differences);
  return {
    ...verdictOf(first?.cause ?? null, first?.summary ?? '', 0, differences),
    requirements: judged.map(({ label, wasRun, finding }) => ({ kind: 'outcome', label, isMet: wasRun && !finding })),
  };
}
