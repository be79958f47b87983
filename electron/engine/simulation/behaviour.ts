import { sumBy } from '#shared/collections';
import { isJsonObject, tryParseJson } from '#shared/json';
import type { Key, ToolCallTask } from '#shared/suite/tool-call';
import type { ToolCall } from '#shared/trace';
import { sha256 } from '../hash.ts';
import { referenceReplies, type ScriptedReply } from '../suites/reference.ts';
import { type Profile, type Slip, slipSchema } from './profiles.ts';

export interface Attempt {
  name: string;
  profile: Profile;
  domain: string;
  task: ToolCallTask;
  seed: number;
  /** What it does whatever its skill, on a case that was planted for the demo. */
  planted?: Key;
}

export type SimulatedReply = ScriptedReply & { isCutOff?: boolean };

/** The share of cases whose difficulty all contestants agree on. */
const COMMON_DIFFICULTY = 0.45;

/** A number from 0 to 1 that depends only on its arguments. */
export function dice(...parts: (string | number)[]): number {
  return parseInt(sha256(parts.join('\0')).slice(0, 8), 16) / 2 ** 32;
}

/** Every reply of one simulated trial. */
export function simulatedReplies({ name, profile, domain, task, seed, planted }: Attempt): SimulatedReply[] {
  if (planted) return referenceReplies(task, planted);
  const isCommon = dice('common', name, task.id) < COMMON_DIFFICULTY;
  const settled = isCommon ? dice('difficulty', task.id) : dice('difficulty', name, task.id);
  const difficulty = dice('wobble', name, task.id, seed) < profile.wobble ? dice('luck', name, task.id, seed) : settled;
  const replies = referenceReplies(task, task.expect);
  if (difficulty < (profile.domains[domain] ?? profile.skill)) return replies;
  return slip(pickSlip(profile, dice('slip', name, task.id)), replies, task, dice('detail', name, task.id));
}

function pickSlip({ slips }: Profile, roll: number): Slip {
  let left = roll * sumBy(Object.values(slips), (weight) => weight);
  return slipSchema.options.find((option) => (left -= slips[option] ?? 0) < 0) ?? 'wrong-detail';
}

function slip(kind: Slip, replies: ScriptedReply[], task: ToolCallTask, roll: number): SimulatedReply[] {
  const pick = <Item>(items: readonly Item[]): Item | undefined => items[Math.floor(roll * items.length)];
  const say = (text: string): ScriptedReply[] => [{ text, calls: [] }];
  const at = replies.findLastIndex(({ calls }) => calls.length > 0);
  const call = replies[at]?.calls[0];
  const otherTool = pick(task.tools.filter(({ name, lookup }) => !lookup && name !== call?.name));
  const instead = (reply: SimulatedReply): SimulatedReply[] => [
    ...replies.slice(0, Math.max(0, at)),
    reply,
    ...say('Let me know if that is not what you meant.'),
  ];
  const calling = (changes: Partial<ToolCall>): ScriptedReply => ({
    text: '',
    calls: [{ id: 'call_x', name: '', arguments: '{}', ...call, ...changes }],
  });

  if (kind === 'runaway') return say('Let me check that once more to be sure. '.repeat(80));
  if (kind === 'wrong-tool' && otherTool) return instead(calling({ name: otherTool.name }));
  if ((kind === 'wrong-detail' || !call) && task.expect.answer !== undefined)
    return [...replies.slice(0, -1), ...say(`I make it about ${Math.floor(roll * 900) + 77}.`)];
  if (!call && kind !== 'false-done' && otherTool) return instead(calling({ name: otherTool.name }));
  if (kind === 'false-done' || !call)
    return say(pick(["Done, I've taken care of that.", 'Done.', 'That is all done for you.']) ?? '');
  if (kind === 'call-as-text')
    return instead({
      text: `<tool_call>\n{"name": "${call.name}", "arguments": ${call.arguments}}\n</tool_call>`,
      calls: [],
    });
  if (kind === 'cut-off') return instead({ ...calling({ arguments: call.arguments.slice(0, -3) }), isCutOff: true });
  const spoilt = kind === 'no-call' ? null : spoilArguments(call, roll);
  return spoilt
    ? instead(calling({ arguments: spoilt }))
    : say(
        pick(['Shall I go ahead with that?', 'Sorry, I cannot do that from here.', 'You can do that in the app.']) ??
          '',
      );
}

function spoilArguments(call: ToolCall, roll: number): string | null {
  const args = tryParseJson(call.arguments);
  const entries = isJsonObject(args) ? Object.entries(args) : [];
  const [field, value] = entries[Math.floor(roll * entries.length)] ?? [];
  if (field === undefined) return null;
  const step = 1 + (Math.floor(roll * 1000) % 7);
  const text = String(value);
  const spoilt =
    typeof value === 'number'
      ? value + 5 * step
      : /\d/.test(text)
        ? text.replace(/\d(?=\D*$|T)/, (digit) => String((Number(digit) + step) % 10))
        : `${['Main', 'Upstairs', 'Old', 'Spare', 'Big', 'Other', 'Back'][step - 1]} ${text.split(' ').at(-1)}`;
  return JSON.stringify({ ...Object.fromEntries(entries), [field]: spoilt });
}
