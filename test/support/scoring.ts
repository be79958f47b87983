import { scoreTrial } from '#engine/scoring/score-trial';
import { replay } from '#engine/trial/replay';
import { suiteSchema, type Task, tasksOf } from '#shared/suite';
import type { Said } from './scripted-server.ts';

const rows = { from: 'lamps', where: { name: 'name', room: 'room' } };
const text = { type: 'string' };
const lamps = {
  name: 'lamps',
  kind: 'tool-call',
  domain: 'home',
  fixture: {
    lamps: [
      { name: 'Desk Lamp', room: 'Office', state: 'off' },
      { name: 'Floor Lamp', room: 'Lounge', state: 'on' },
    ],
  },
  tools: [
    { name: 'get_lamps', lookup: true, rows },
    {
      name: 'switch_lamp',
      parameters: { properties: { name: text, room: text, state: text }, required: ['state'] },
      rows,
      effect: { set: { state: '{state}' } },
    },
    {
      name: 'add_note',
      parameters: { properties: { text, tags: { uniqueItems: true } }, additionalProperties: false },
    },
    { name: 'ring', parameters: { properties: { volume: { default: 5 } } }, strict_arguments: true },
  ],
};

export const call = (name: string, written: unknown = {}) => ({ name, arguments: written });

/** A list stands for a reply of calls. */
export type Played = string | NonNullable<Said['calls']> | Said;

/** Plays `replies` through the real loop on a case of a small suite of lamps. */
export function play(suiteCase: object, ...replies: Played[]) {
  return playIn(lamps, suiteCase, ...replies);
}

export function playIn(base: object, suiteCase: object, ...replies: Played[]) {
  const suite = { name: 'suite', domain: 'domain', ...base, cases: [{ id: 'case', prompt: 'Go', ...suiteCase }] };
  return playTask(tasksOf(suiteSchema.parse(suite))[0]!, ...replies);
}

export async function playTask(task: Task, ...replies: Played[]) {
  const script = replies.map((reply) => {
    const { calls = [], ...said }: Said =
      typeof reply === 'string' ? { text: reply } : Array.isArray(reply) ? { calls: reply } : reply;
    const wired = calls.map(({ name, arguments: written }, at) => ({
      id: `c${at}`,
      name,
      arguments: typeof written === 'string' ? written : JSON.stringify(written),
    }));
    return { text: said.text ?? '', reasoning: said.reasoning ?? '', calls: wired };
  });
  const trace = await replay(task, script);
  return { ...scoreTrial(task, trace), trace, task };
}

export async function causeOf(key: object, ...replies: Parameters<typeof play>[1][]) {
  return (await play({ expect: key }, ...replies)).cause;
}
