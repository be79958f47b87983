import { deflateRawSync } from 'node:zlib';
import { z } from 'zod';
import type { Cause } from '#shared/causes';
import { groupBy } from '#shared/collections';
import { shorten } from '#shared/format';
import { canonicalJson } from '#shared/json';
import type { Task } from '#shared/suite';
import { keysOf } from '#shared/suite/tool-call';
import type { Step, Trace } from '#shared/trace';
import type { Verdict } from '#shared/verdict';
import { fingerprint } from '../hash.ts';
import { compareCalls, madeCalls } from '../scoring/compare-calls.ts';
import { numbersIn } from '../scoring/numbers.ts';
import { findWrittenCalls } from '../scoring/written-calls.ts';
import { differsOnlyInForm, normalised } from './form.ts';

/** What the rules need to know of one trial, so that they never read a trace. Most passes have none of these. */
export const signatureSchema = z
  .object({
    /** A hash of the wrong thing that it did, equal for trials that did the same. */
    act: z.string(),
    /** That thing, in a few characters. */
    gist: z.string(),
    /** It left something undone or gave a stock output, as a weak model does whatever the key. */
    isIdle: z.boolean(),
    /** It differs from the key only in form, which a tool `refused` or which would have `served`. */
    form: z.enum(['served', 'refused']),
    /** Whether a call that was written as text would have met the key. */
    stray: z.enum(['right', 'wrong']),
    /** A hash of a long final reply. */
    prose: z.string(),
    /** What it kept repeating. */
    loop: z.string(),
    /** The tool error that it met most often. */
    error: z.object({ text: z.string(), times: z.int() }),
  })
  .partial();

export type Signature = z.infer<typeof signatureSchema>;
export type Judged = Pick<Verdict, 'outcome' | 'cause'> & Partial<Pick<Verdict, 'differences'>>;

const SHORTEST_PROSE = 120;
const FEWEST_REPEATS = 3;
/** The ends of a reply that are tried: a short loop may have begun late, and a long one needs room to come round. */
const LOOP_TAILS = [64, 400, 1500];
/** Prose and code shrink to a half or a third; text that goes round in circles shrinks far more. */
const LOOP_COMPRESSION = 0.25;
const GIST = 90;
const SHORTEST_TELLING_OUTPUT = 4;

/** Output that was broken or cut short says nothing about what the model thought the answer was. */
const SILENT_ON_THE_KEY: readonly (Cause | null)[] = [
  'call-as-text',
  'call-in-reasoning',
  'empty-reply',
  'no-code',
  'code-error',
  'code-limit',
];
/** In a file or a program's output, punctuation is substance. */
const MAY_BE_FORM: readonly (Cause | null)[] = ['wrong-arguments', 'wrong-answer'];

/** `readTask` is called only for the rare trial that needs it. */
export function signatureOf(verdict: Judged, trace: Trace, readTask: () => Task | null): Signature {
  const prose = proseOf(trace);
  if (verdict.outcome !== 'fail') return { prose };
  const { cause, differences = [] } = verdict;
  const { steps } = trace;
  const errors = steps.flatMap(({ results }) => results.filter(({ isError }) => isError).slice(0, 1));
  const error = commonest(errors.map(({ content }) => shorten(content, 2 * GIST)));
  const isWhole = typeof trace.ending === 'string' && !SILENT_ON_THE_KEY.includes(cause);
  const isForm = MAY_BE_FORM.includes(cause) && differsOnlyInForm(differences, steps[0]?.added.at(-1)?.content ?? '');
  const isStray = cause === 'call-as-text' || cause === 'call-in-reasoning';
  return {
    ...(isWhole && actOf(verdict, steps)),
    form: isForm ? (errors.length > 0 ? 'refused' : 'served') : undefined,
    stray: isStray ? judgeStray(readTask(), trace, cause === 'call-as-text') : undefined,
    prose,
    loop: typeof trace.ending === 'string' ? undefined : loopOf(steps),
    error: error && error.times >= FEWEST_REPEATS ? error : undefined,
  };
}

function actOf({ cause, differences = [] }: Judged, steps: readonly Step[]): Signature {
  const [first] = differences;
  if (!first) return {};
  const changes = steps.flatMap(({ results }) => results.flatMap((result) => result.changes));
  if (cause === 'false-done' || cause === 'checks-failed') {
    // Many different edits fail one check alike, so an agent goes by its edits. One that made none shows nothing.
    const edited = new Map(changes.map(({ before, after }) => [Object.values(after ?? before ?? {})[0], after]));
    if (edited.size === 0) return {};
    return {
      act: fingerprint([...edited].map((each) => canonicalJson(normalised(each))).sort()),
      gist: `the same change to ${shorten([...edited.keys()].join(', '), GIST)}`,
    };
  }
  const isIdle =
    differences.every(({ got }) => got === undefined) ||
    (cause === 'wrong-answer' && !hasAnswer(first.expected)) ||
    // Different wrong programs often print the same "0" or "NO".
    (cause === 'wrong-output' && String(first.got).trim().length < SHORTEST_TELLING_OUTPUT);
  const acts = differences.map(({ at, expected, got, note }) => {
    // Two calls that pick the same rows, or change the world alike, did the same however they were put.
    if (note?.startsWith('picks "')) return [at, note];
    if (at === 'call' && got !== undefined && changes.length > 0) return normalised(changes);
    if (at !== 'reply' || typeof got !== 'string') return [at, normalised(got)];
    const numbers = /\d/.test(JSON.stringify(expected) ?? '') ? numbersIn(got) : [];
    return isIdle ? [at] : [at, numbers.length > 0 ? [...new Set(numbers)].sort((a, b) => a - b) : normalised(got)];
  });
  const gist =
    first.got === undefined
      ? `${first.at === 'call' ? 'the expected call' : first.at} is missing`
      : shorten(JSON.stringify(first.got), GIST);
  return { act: fingerprint([cause, acts.map(canonicalJson).sort()]), gist, isIdle: isIdle || undefined };
}

function hasAnswer(expected: unknown): boolean {
  return expected !== 'a refusal' && expected !== 'a question';
}

function judgeStray(task: Task | null, { steps, tools }: Trace, isInText: boolean): Signature['stray'] {
  const reply = steps.at(-1)?.reply;
  if (task?.kind !== 'tool-call' || !reply) return undefined;
  const names = tools.map((tool) => tool.function.name);
  const written = findWrittenCalls(isInText ? reply.text : reply.reasoning, names);
  if (written.some((call) => call.name === null || call.arguments === null)) return undefined;
  const distinct = new Map(
    written.map((call) => [canonicalJson(call), { ...call, name: call.name ?? '', step: steps.length - 1 }]),
  );
  const calls = [...madeCalls(task, steps), ...distinct.values()];
  // Nothing ran, so the model had no chance to go on: a right first call is enough.
  const isRight = keysOf(task).some((key) => {
    const { mismatched, unexpected } = compareCalls(task, key.calls, calls);
    return key.calls.length > 0 && mismatched.length === 0 && unexpected.length === 0;
  });
  return isRight ? 'right' : 'wrong';
}

/** Models can agree to the byte on code, or on a passage that they were given. */
function proseOf({ steps, ending }: Trace): string | undefined {
  const text = steps.at(-1)?.reply.text ?? '';
  if (text.length < SHORTEST_PROSE || ending !== 'answered' || /```|[{}]|^\s*(?:def|import) /m.test(text))
    return undefined;
  const start = text.trim().slice(0, SHORTEST_PROSE / 2);
  return steps.some(({ added }) => added.some(({ content }) => content.includes(start)))
    ? undefined
    : fingerprint(text);
}

function loopOf(steps: readonly Step[]): string | undefined {
  const calls = steps.flatMap(({ reply }) => reply.calls.map((call) => `${call.name} ${call.arguments}`));
  const recent = calls.slice(-4 * FEWEST_REPEATS);
  const call = commonest(recent);
  if (call && call.times >= FEWEST_REPEATS && new Set(recent).size <= recent.length / 2) {
    return `the call ${shorten(call.text, GIST)}`;
  }
  const reply = steps.at(-1)?.reply;
  const last = reply?.calls.at(-1)?.arguments || reply?.text || reply?.reasoning || '';
  const tails = LOOP_TAILS.map((length) => Buffer.from(last.slice(-length)));
  return tails.some((tail) => deflateRawSync(tail).length < LOOP_COMPRESSION * tail.length)
    ? 'the same text'
    : undefined;
}

function commonest(texts: readonly string[]): { text: string; times: number } | undefined {
  const [top] = [...groupBy(texts, (text) => text)].sort(([, a], [, b]) => b.length - a.length);
  return top && { text: top[0], times: top[1].length };
}
