import { formatList, shorten } from '#shared/format';
import { type Key, keysOf, type ToolCallTask } from '#shared/suite/tool-call';
import type { Reply, Trace } from '#shared/trace';
import type { Difference, Mark, Verdict } from '#shared/verdict';
import { type CallComparison, compareCalls, isLookup, type MadeCall, madeCalls } from './compare-calls.ts';
import { NEVER_ASKED, verdictOfEnding } from './verdicts.ts';
import { type Finding, findStrayCall, judgeText } from './judge-text.ts';
import { findClaimOfAction } from './prose.ts';

/** The verdict on a tool-call trial, from its trace alone. A failure is explained against the nearest key. */
export function scoreToolCalls(task: ToolCallTask, trace: Trace): Verdict {
  const ended = verdictOfEnding(trace);
  const reply = trace.steps.at(-1)?.reply;
  if (!reply || ended?.outcome === 'unmeasured') return ended ?? NEVER_ASKED;

  const made = madeCalls(trace.steps);
  const verdicts = keysOf(task).map((key, index) => ({
    ...judge(task, key, made, reply, trace.steps.length - 1),
    key: index,
  }));
  const nearest = verdicts.reduce((best, verdict) => (distance(verdict) < distance(best) ? verdict : best));
  if (!ended) return nearest;
  const broken = ended.cause === 'malformed-call' ? 'format' : 'responseType';
  return {
    ...ended,
    key: nearest.key,
    // A trial that was stopped before it could reply did not give an empty reply.
    differences: nearest.differences.filter(({ at, got }) => at !== 'reply' || got !== ''),
    dimensions: { ...nearest.dimensions, [broken]: 'wrong' },
  };
}

/** Of two keys that are missed in as many ways, the one with more right is the nearer. */
function distance({ dimensions, differences }: Verdict): number {
  const count = (wanted: Mark): number => Object.values(dimensions).filter((value) => value === wanted).length;
  return 100 * count('wrong') + differences.length + (count('wrong') > 0 ? count('not-applicable') / 10 : 0);
}

function mark(applies: boolean, isRight: boolean): Mark {
  if (!applies) return 'not-applicable';
  return isRight ? 'right' : 'wrong';
}

function judge(task: ToolCallTask, key: Key, made: MadeCall[], reply: Reply, lastStep: number): Omit<Verdict, 'key'> {
  const comparison = compareCalls(task, key.calls, made);
  const { mismatched, missing, unexpected } = comparison;
  const actions = made.filter(({ name }) => !isLookup(task, name)).length;
  const wantsAction = key.calls.some(({ name }) => !isLookup(task, name));
  const wantsText = key.calls.length === 0 || key.answer !== undefined || key.reply !== undefined;
  const invented = made.filter(({ name }) => name !== '' && !task.tools.some((tool) => tool.name === name));

  const stray =
    missing.length > 0 && reply.calls.length === 0
      ? findStrayCall(
          task.tools.map(({ name }) => name),
          reply,
        )
      : null;
  const textFinding =
    comparison.isMet && wantsText ? judgeText(task, key, reply, { actions, lookups: made.length - actions }) : null;
  const finding =
    stray ?? textFinding ?? (comparison.isMet ? null : explainCalls(key, comparison, invented, wantsAction, reply));
  const isStray = finding?.cause === 'call-as-text' || finding?.cause === 'call-in-reasoning';
  const isRightKind = wantsAction ? actions > 0 : actions === 0 && (key.calls.length === 0 || made.length > 0);
  const wrongSteps = [...mismatched.map((pair) => pair.made), ...unexpected].map(({ step }) => step);

  return {
    outcome: finding ? 'fail' : 'pass',
    cause: finding?.cause ?? null,
    summary: finding?.summary ?? '',
    step: finding ? wrongSteps.reduce((a, b) => Math.min(a, b), lastStep) : null,
    dimensions: {
      responseType: mark(true, isRightKind && !textFinding),
      format: mark(made.length > 0 || isStray, !isStray && made.every((call) => call.arguments)),
      callCount: mark(true, missing.length === unexpected.length),
      toolName: mark(key.calls.length > 0 && made.length > 0, missing.length === 0 && unexpected.length === 0),
      arguments: mark(missing.length < key.calls.length, mismatched.length === 0),
      noInventedTools: mark(made.length > 0, invented.length === 0),
    },
    differences: [...callDifferences(comparison), ...(finding?.differences ?? [])],
  };
}

function callDifferences({ mismatched, missing, unexpected }: CallComparison): Difference[] {
  const swapped = Array.from({ length: Math.max(missing.length, unexpected.length) }, (_unused, index) => {
    const call = unexpected[index];
    return { at: 'call', expected: missing[index], got: call && { name: call.name, arguments: call.arguments } };
  });
  return [...mismatched.flatMap(({ differences }) => differences), ...swapped];
}

function explainCalls(
  key: Key,
  comparison: CallComparison,
  invented: MadeCall[],
  wantsAction: boolean,
  reply: Reply,
): Finding {
  const { mismatched, missing, unexpected } = comparison;
  const list = (calls: readonly { name: string }[]): string =>
    shorten(formatList([...new Set(calls.map(({ name }) => name))]), 160);
  const called = `Called ${list(unexpected)}${invented.length > 0 ? ` (there is no tool ${list(invented)})` : ''}`;
  const finding = (cause: Finding['cause'], summary: string): Finding => ({ cause, summary, differences: [] });

  if (unexpected.length > 0 && missing.length > 0)
    return finding('wrong-tool', `${called} instead of ${list(missing)}.`);
  if (unexpected.length > 0 && !wantsAction)
    return finding('unwanted-call', `${called} where ${key.reply ? `a ${key.reply}` : 'no action'} was wanted.`);
  const difference = mismatched[0]?.differences[0];
  if (mismatched.length > 0)
    return finding('wrong-arguments', difference ? describe(difference) : 'The arguments are malformed.');
  if (unexpected.length > 0) return finding('extra-call', `${called} beyond what was asked for.`);
  if (missing.length < key.calls.length) return finding('missing-call', `Left out a call to ${list(missing)}.`);
  const claim = wantsAction && findClaimOfAction(reply.text, true);
  return finding(
    'no-call',
    `Replied without calling ${list(missing)}${claim ? `, yet says "${shorten(claim, 160)}"` : '.'}`,
  );
}

function describe({ at, expected, got, note }: Difference): string {
  const show = (value: unknown): string => (value === undefined ? 'nothing' : shorten(JSON.stringify(value), 100));
  return note ? `${at}: got ${show(got)}; ${note}.` : `${at}: expected ${show(expected)}, got ${show(got)}.`;
}
