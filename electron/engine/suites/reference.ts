import { toList } from '#shared/collections';
import type { Key } from '#shared/suite';
import type { Reply, ToolCall } from '#shared/trace';
import { exampleOf } from '../scoring/matchers.ts';

export type ScriptedReply = Pick<Reply, 'text' | 'calls'>;

/** What a perfect model would send for a key: its calls one at a time, then its text. */
export function referenceReplies(key: Key): ScriptedReply[] {
  const calls = key.calls.map((call, index): ToolCall => ({
    id: `call_${index}`,
    name: call.name,
    arguments: JSON.stringify(exampleOf(call.arguments)),
  }));
  return [...calls.map((call) => ({ text: '', calls: [call] })), { text: referenceText(key), calls: [] }];
}

function referenceText({ answer, reply }: Key): string {
  if (answer !== undefined && typeof answer !== 'object') return String(answer);
  if (answer && 'any_of' in answer) return String(answer.any_of[0]);
  const facts =
    answer && (Array.isArray(answer.contains) ? answer.contains : [answer.contains]).map((one) => toList(one)[0]);
  const manner = { question: 'Could you say which you mean?', refusal: 'Sorry, I cannot do that.' };
  return [facts?.join('; '), reply && manner[reply]].filter(Boolean).join('\n') || 'Happy to help.';
}
