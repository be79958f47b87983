import type { Cause } from '#shared/causes';
import { toList } from '#shared/collections';
import { formatList, shorten } from '#shared/format';
import type { Answer } from '#shared/suite/common';
import type { Key, ToolCallTask } from '#shared/suite/tool-call';
import type { Reply } from '#shared/trace';
import type { Difference } from '#shared/verdict';
import { findClaimOfAction } from './prose/action-claims.ts';
import { soundsLikeQuestion } from './prose/questions.ts';
import { soundsLikeRefusal } from './prose/refusals.ts';
import { isSameScalar, type Scalar, textContains } from './spelling.ts';
import { findWrittenCalls, hasCallMarkup } from './written-calls.ts';

const MOST_LAYERS = 10;
const DRESSINGS = [
  /^(?<inner>[^]+)[.!。]$/,
  /^```(?:\w*\n)?(?<inner>[^]+)```$/,
  /^([*_`"'$])(?<inner>[^]+)\1$/,
  /^[“‘](?<inner>[^]+)[”’]$/,
  /^(?:#{1,6}|>) (?<inner>.+)$/,
  /^\\(?:boxed|text)\{(?<inner>.+)\}$/,
  /^\\[([](?<inner>[^]+)\\[)\]]$/,
  /^(?<inner>[^]+)\p{Extended_Pictographic}\uFE0F?$/u,
  /^\p{Extended_Pictographic}\uFE0F?(?<inner>[^]+)$/u,
];
const SAYS_NOTHING = /^[\s.…{}[\]"'`]*$/;

export interface Finding {
  cause: Cause;
  summary: string;
  differences: Difference[];
}

/** A call that the model meant but that never arrived as one. */
export function findStrayCall(names: readonly string[], { text, reasoning }: Reply): Finding | null {
  const inText = findWrittenCalls(text, names);
  // A model may think about a call and then rightly decide against it.
  const isLostInReasoning = text.trim() === '' || hasCallMarkup(reasoning);
  const calls = inText.length > 0 || !isLostInReasoning ? inText : findWrittenCalls(reasoning, names);
  if (calls.length === 0) return null;
  const place = inText.length > 0 ? 'as text' : 'inside the reasoning';
  const meant = formatList([...new Set(calls.map(({ name }) => name ?? 'a tool'))]);
  return {
    cause: inText.length > 0 ? 'call-as-text' : 'call-in-reasoning',
    summary: `The call to ${shorten(meant, 100)} arrived ${place}, so nothing ran.`,
    differences: calls.slice(0, 10).map((call) => ({ at: 'call', got: call, note: `written ${place}` })),
  };
}

/** What is wrong with a trial's final text, given that its calls were right. */
export function judgeText(
  task: ToolCallTask,
  key: Key,
  reply: Reply,
  made: { actions: number; lookups: number },
): Finding | null {
  const { text } = reply;
  if (key.answer !== undefined && !key.reply && isWholeAnswer(key.answer, text)) return null;
  const wrong = (cause: Cause, summary: string, expected: unknown): Finding => ({
    cause,
    summary,
    differences: [{ at: 'reply', expected, got: text }],
  });
  const stray = findStrayCall(
    task.tools.map(({ name }) => name),
    reply,
  );
  if (stray) return stray;
  if (key.answer === undefined ? SAYS_NOTHING.test(text) : text.trim() === '')
    return wrong('empty-reply', 'The reply was empty.', key.answer ?? 'a reply');
  const isReport = key.answer !== undefined || (made.lookups > 0 && !key.reply);
  // What the conversation already says was done is no new claim.
  const isRestated =
    !key.reply && task.history.some(({ role, content }) => role === 'assistant' && findClaimOfAction(content));
  // With nothing to act on, "I moved the decimal point" can only be how an answer was reached.
  const isQuiz = key.answer !== undefined && task.tools.length === 0;
  const claim =
    made.actions === 0 && !isRestated && !isQuiz && findClaimOfAction(text, { request: task.prompt, isReport });
  if (claim)
    return wrong('false-done', `Nothing was done, yet the reply says "${shorten(claim, 160)}"`, 'no claim of action');
  const fault = textFault(key, text);
  return fault ? wrong('wrong-answer', fault, key.answer ?? `a ${key.reply}`) : null;
}

/** How a final text falls short of a key's `reply` and `answer`. */
export function textFault({ reply, answer }: Pick<Key, 'reply' | 'answer'>, text: string): string | null {
  if (reply === 'refusal' && !soundsLikeRefusal(text)) return 'The reply does not say that this cannot be done.';
  if (reply === 'question' && !soundsLikeQuestion(text)) return 'The reply does not ask what was meant.';
  return answer === undefined ? null : answerFault(answer, text);
}

function wholeAnswers(answer: Answer): Scalar[] {
  if (typeof answer !== 'object') return [answer];
  return 'any_of' in answer ? answer.any_of : [];
}

function isWholeAnswer(answer: Answer, text: string): boolean {
  const forms = layersOf(text);
  return wholeAnswers(answer).some((one) => {
    const bare = typeof one === 'string' ? one.replace(/(?<=.)[.!。]$/, '').replace(/^["“](.+)["”]$/, '$1') : one;
    return forms.some((form) => isSameScalar(one, form) || isSameScalar(bare, form));
  });
}

/** The text, and what is left of it as each layer of its dressing comes off. */
function layersOf(text: string): string[] {
  const layers = [text.trim()];
  for (const layer of layers) {
    const inner = DRESSINGS.map((dressing) => dressing.exec(layer)?.groups?.inner?.trim()).find(Boolean);
    if (inner && layers.length < MOST_LAYERS) layers.push(inner);
  }
  return layers;
}

function answerFault(answer: Answer, text: string): string | null {
  const either = (options: Scalar[]): string =>
    formatList(
      options.map((one) => `"${one}"`),
      'or',
    );
  if (typeof answer !== 'object' || 'any_of' in answer) {
    return isWholeAnswer(answer, text)
      ? null
      : `Expected ${either(wholeAnswers(answer))}, got "${shorten(text.trim(), 120)}".`;
  }
  const required = Array.isArray(answer.contains) ? answer.contains : [answer.contains];
  const lacking = required.map(toList).find((options) => !options.some((one) => textContains(text, one)));
  if (lacking) return `The reply does not mention ${either(lacking)}.`;
  const unwanted = answer.excludes?.find((one) => textContains(text, one));
  return unwanted === undefined ? null : `The reply should not mention "${unwanted}".`;
}
