import { formatList, shorten } from '#shared/format';
import { scoringOf } from '#shared/suite/scoring';
import { type Key, keysOf, type ToolCallTask } from '#shared/suite/tool-call';
import type { Reply, Trace } from '#shared/trace';
import type { Difference, Mark, Verdict } from '#shared/verdict';
import { type CallComparison, compareCalls, isLookup, type MadeCall, madeCalls } from './compare-calls.ts';
import { NEVER_ASKED, verdictOfEnding } from './verdicts.ts';
import { type Finding, findStrayCall, judgeText } from './judge-text.ts';
import { isWellFormed } from './rules.ts';
import { findClaimOfAction } from './prose/action-claims.ts';

/** The verdict on a tool-call trial, from its trace alone. A failure is explained against the nearest key. */
export function scoreToolCalls(task: ToolCallTask, trace: Trace): Verdict {
  const ended = verdictOfEnding(trace);
  const reply = trace.steps.at(-1)?.reply;
  if (!reply || ended?.outcome === 'unmeasured') return ended ?? NEVER_ASKED;

  const made = madeCalls(task, trace.steps);
  const verdicts = keysOf(task).map((key, index) => ({
    ...judge(task, key, made, reply, trace.steps.length - 1),
    key: index,
  }));
  const rules = scoringOf(task);
  const measure = rules.marks === 'first-key' ? ({ outcome }: Verdict): number => Number(outcome !== 'pass') : distance;
  const nearest = verdicts.reduce((best, verdict) => (measure(verdict) < measure(best) ? verdict : best));
  if (!ended) return nearest;
  if (rules.requests === 'one' && (ended.cause === 'runaway' || !trace.steps.at(-1)?.fault)) {
    return nearest.outcome === 'pass' ? nearest : { ...nearest, cause: ended.cause, summary: ended.summary };
  }
  const broken = ended.cause === 'malformed-call' ? 'format' : 'responseType';
  return {
    ...ended,
    key: nearest.key,
    // A trial that was stopped did not give an empty reply, and a call that was cut short did not leave arguments out.
    differences: made.every((call) => call.arguments)
      ? nearest.differences.filter(({ at, got }) => at !== 'reply' || got !== '')
      : [],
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

function judge(
  task: ToolCallTask,
  key: Key,
  written: MadeCall[],
  reply: Reply,
  lastStep: number,
): Omit<Verdict, 'key'> {
  const rules = scoringOf(task);
  const wantsCall = key.calls.length > 0 || key.any_call === true;
  const isVoid = rules.malformed_calls === 'void-reply' && written.some((call) => !call.arguments);
  const made = isVoid && !wantsCall ? [] : written;
  const comparison = compareCalls(task, key.calls, key.any_call ? [] : made);
  const { mismatched, missing, unexpected } = comparison;
  const actions = made.filter(({ name }) => !isLookup(task, name)).length;
  const wantsAction = key.any_call === true || key.calls.some(({ name }) => !isLookup(task, name));
  const wantsText = rules.text === 'judged' && (!wantsCall || key.answer !== undefined || key.reply !== undefined);
  const invented = (key.any_call ? [] : made).filter(
    ({ name }) => name !== '' && !task.tools.some((tool) => tool.name === name),
  );

  const stray =
    missing.length > 0 && reply.calls.length === 0
      ? findStrayCall(
          task.tools.map(({ name }) => name),
          reply,
        )
      : null;
  const textFinding =
    comparison.isMet && wantsText ? judgeText(task, key, reply, { actions, lookups: made.length - actions }) : null;
  const malformed = made.find((call) => !isWellFormed(task, call));
  const stated = rules.response_type === 'stated' ? task.must_call : key.any_call ? 'something' : undefined;
  const kindFinding = stated && judgeResponseType(stated, made);
  const finding =
    (malformed &&
      findingOf(
        'malformed-call',
        malformed.name ? `The arguments of ${malformed.name} are malformed.` : 'A call has no name.',
      )) ??
    stray ??
    textFinding ??
    (comparison.isMet ? null : explainCalls(key, comparison, invented, wantsAction, reply)) ??
    kindFinding ??
    (invented[0] ? findingOf('wrong-tool', `There is no tool ${invented[0].name}.`) : null);
  const isStray =
    rules.text === 'judged' && (finding?.cause === 'call-as-text' || finding?.cause === 'call-in-reasoning');
  const marksAll = rules.marks === 'first-key';
  const isRightKind = wantsAction ? actions > 0 : actions === 0 && (key.calls.length === 0 || made.length > 0);
  const wrongSteps = [...mismatched.map((pair) => pair.made), ...unexpected].map(({ step }) => step);

  return {
    outcome: finding ? 'fail' : 'pass',
    cause: finding?.cause ?? null,
    summary: finding?.summary ?? '',
    step: finding ? wrongSteps.reduce((a, b) => Math.min(a, b), lastStep) : null,
    dimensions: {
      responseType:
        rules.response_type === 'stated'
          ? mark(stated !== undefined, !kindFinding)
          : mark(true, isRightKind && !textFinding),
      format: mark(made.length > 0 || isStray, !isStray && !malformed),
      callCount: mark(true, missing.length === unexpected.length),
      toolName: mark(
        key.calls.length > 0 && (marksAll || made.length > 0),
        missing.length === 0 && unexpected.length === 0,
      ),
      arguments: marksAll
        ? mark(key.calls.length > 0, comparison.isMet)
        : mark(missing.length < key.calls.length, mismatched.length === 0),
      noInventedTools: mark(made.length > 0, invented.length === 0),
    },
    differences: [...callDifferences(comparison), ...(finding?.differences ?? [])],
  };
}

function findingOf(cause: Finding['cause'], summary: string): Finding {
  return { cause, summary, differences: [] };
}

function judgeResponseType(
  mustCall: NonNullable<ToolCallTask['must_call']>,
  made: readonly MadeCall[],
): Finding | null {
  if (mustCall === 'nothing')
    return made[0]
      ? findingOf('unwanted-call', `Called ${made[0].name}, but the case's response type allows no call.`)
      : null;
  if (made.length === 0) return findingOf('no-call', "Made no call, but the case's response type needs one.");
  if (mustCall === 'something' || made.some(({ name }) => mustCall.includes(name))) return null;
  return findingOf('wrong-tool', `The case's response type needs a call to one of ${formatList(mustCall)}.`);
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

  if (unexpected.length > 0 && missing.length > 0)
    return findingOf('wrong-tool', `${called} instead of ${list(missing)}.`);
  if (unexpected.length > 0 && !wantsAction)
    return findingOf('unwanted-call', `${called} where ${key.reply ? `a ${key.reply}` : 'no action'} was wanted.`);
  const difference = mismatched[0]?.differences[0];
  if (mismatched.length > 0)
    return findingOf('wrong-arguments', difference ? describe(difference) : 'The arguments are malformed.');
  if (unexpected.length > 0) return findingOf('extra-call', `${called} beyond what was asked for.`);
  if (missing.length < key.calls.length) return findingOf('missing-call', `Left out a call to ${list(missing)}.`);
  const claim = wantsAction && findClaimOfAction(reply.text);
  return findingOf(
    'no-call',
    `Replied without calling ${list(missing)}${claim ? `, yet says "${shorten(claim, 160)}"` : '.'}`,
  );
}

function describe({ at, expected, got, note }: Difference): string {
  const show = (value: unknown): string => (value === undefined ? 'nothing' : shorten(JSON.stringify(value), 100));
  return note ? `${at}: got ${show(got)}; ${note}.` : `${at}: expected ${show(expected)}, got ${show(got)}.`;
}
