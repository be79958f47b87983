import { canonicalJson, type JsonObject } from '#shared/json';
import type { Task } from '#shared/suite';
import type { AgentTask } from '#shared/suite/agent';
import type { CodeTask } from '#shared/suite/code';
import { type ExpectedCall, type Key, keysOf, type ToolCallTask } from '#shared/suite/tool-call';
import type { Trace } from '#shared/trace';
import { compareCalls, isLookup, madeCalls } from '../scoring/compare-calls.ts';
import { isSameOutput } from '../scoring/judge-check.ts';
import { hasMatcher } from '../scoring/matchers.ts';
import { scoreTrial } from '../scoring/score-trial.ts';
import type { FieldEdit } from '../suites/splice.ts';

export interface Proposal {
  /** What the case would accept from now on. */
  label: string;
  edits: FieldEdit[];
}

/** Edits of a case that make this trace pass while every answer that passed still does. The narrowest comes first. */
export function proposeKeys(task: Task, trace: Trace): Proposal[] {
  if (typeof trace.ending === 'object' || task.kind === 'harbor') return [];
  const text = trace.steps.at(-1)?.reply.text.trim() ?? '';
  if (task.kind === 'tool-call') return alternativeKeys(task, trace, text);
  return task.kind === 'code' ? looserChecks(task, trace) : furtherAnswer(task, trace, text);
}

function alternativeKeys(task: ToolCallTask, trace: Trace, text: string): Proposal[] {
  const verdict = scoreTrial(task, trace);
  const made = madeCalls(task, trace.steps);
  const isStray = verdict.cause === 'call-as-text' || verdict.cause === 'call-in-reasoning';
  if (isStray || verdict.dimensions.noInventedTools === 'wrong') return [];
  const nearest = keysOf(task)[verdict.key] ?? task.expect;
  const actions = made.filter(({ name }) => !isLookup(task, name));
  const calls = compareCalls(task, nearest.calls, made).isMet
    ? nearest.calls
    : (actions.length > 0 ? actions : made).map(({ name, arguments: given }) =>
        expectedCall(task, nearest, name, given ?? {}),
      );

  const { answer, reply } = nearest;
  const these = calls.length > 0 ? 'These calls, then' : 'No call, and';
  const candidates: [isOffered: boolean, label: string, key: Key][] = [
    [answer !== undefined || reply !== undefined, `${these} the reply that the key asks for`, { calls, answer, reply }],
    [actions.length > 0 && calls !== nearest.calls, 'These calls', { calls }],
    [text !== '', `${these} exactly this reply`, { calls, answer: text }],
    [text !== '', `${these} any question`, { calls, reply: 'question' }],
    [text !== '', `${these} any refusal`, { calls, reply: 'refusal' }],
  ];
  const passes = (key: Key): boolean =>
    scoreTrial({ ...task, expect: key, alternatives: [] }, trace).outcome === 'pass';
  const known = new Set(keysOf(task).map(canonicalJson));
  return candidates
    .filter(([isOffered, , key]) => isOffered && !known.has(canonicalJson(key)) && passes(key))
    .map(([, label, key]) => ({
      label,
      edits: [
        {
          path: ['alternatives'],
          append: { ...key, calls: calls.length > 0 ? calls : undefined },
          to: task.alternatives,
        },
      ],
    }));
}

/** An argument that a key leaves out is free, so one that the model left out must be required to stay out. */
function expectedCall(task: ToolCallTask, nearest: Key, name: string, given: JsonObject): ExpectedCall {
  const picking = task.tools.find((tool) => tool.name === name)?.rows?.where ?? {};
  const omitted = nearest.calls
    .flatMap((call) => (call.name === name ? Object.keys(call.arguments) : []))
    .filter((argument) => !Object.hasOwn(given, argument) && !Object.hasOwn(picking, argument));
  const entries = [
    ...Object.entries(given).map(
      ([argument, value]) => [argument, hasMatcher(value) ? { $exactly: value } : value] as const,
    ),
    ...omitted.map((argument) => [argument, { $present: false }] as const),
  ];
  return { name, arguments: Object.fromEntries(entries) };
}

/** A check has one right output, so the only other answer that it can also take is the same one spaced otherwise. */
function looserChecks(task: CodeTask, trace: Trace): Proposal[] {
  const checks = task.checks.map((check) => {
    const got = trace.checks?.find(({ stdin }) => stdin === check.stdin)?.stdout ?? '';
    return { ...check, exact: check.exact && isSameOutput(check.stdout, got, true) };
  });
  const edits = checks.flatMap(({ exact }, index) =>
    exact === task.checks[index]?.exact ? [] : [{ path: ['checks', index, 'exact'], set: false }],
  );
  const passes = scoreTrial({ ...task, checks }, trace).outcome === 'pass';
  return passes ? [{ label: 'The same output, however it is spaced and its numbers are written', edits }] : [];
}

function furtherAnswer(task: AgentTask, trace: Trace, text: string): Proposal[] {
  const { answer } = task.expect;
  if (answer === undefined || text === '' || (typeof answer === 'object' && !('any_of' in answer))) return [];
  const wider = { any_of: [...(typeof answer === 'object' ? answer.any_of : [answer]), text] };
  const passes = scoreTrial({ ...task, expect: { ...task.expect, answer: wider } }, trace).outcome === 'pass';
  return passes ? [{ label: 'Exactly this reply as well', edits: [{ path: ['expect', 'answer'], set: wider }] }] : [];
}
