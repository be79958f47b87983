import type { Task } from '#shared/suite';
import { fingerprint } from '../hash.ts';

/** `key`: only how a trace is judged differs. `world`: the model might have acted otherwise. */
export type TaskChange = 'none' | 'key' | 'world';

// A field that is in neither list counts as part of the world, which is the safe side to err on.
const INERT = new Set(['tags', 'note', 'group', 'reference', 'wrong', 'folder', 'solution']);
const JUDGING = new Set([
  'expect',
  'alternatives',
  'must_call',
  'checks',
  'may_change',
  'protected',
  'must_read',
  'difficulty',
  'steps',
  'kpi_weights',
]);

export function compareTasks(before: Task, after: Task): TaskChange {
  const [old, now] = [fieldsOf(before), fieldsOf(after)];
  const changed = [...new Set([...old.keys(), ...now.keys()])].filter(
    (field) => !INERT.has(field) && digestOf(old.get(field)) !== digestOf(now.get(field)),
  );
  if (changed.length === 0) return 'none';
  const isJudging = (field: string): boolean =>
    JUDGING.has(field) || (field === 'tools' && behaviourOf(before) === behaviourOf(after));
  return changed.every(isJudging) && !haveTimeLimitsChanged(before, after) ? 'key' : 'world';
}

function fieldsOf(task: Task): Map<string, unknown> {
  return new Map<string, unknown>(Object.entries(task));
}

/** A suite's cases share its fixture and tools, so each is hashed once however many cases there are. */
function memoised<Value extends object>(compute: (value: Value) => string): (value: Value) => string {
  const known = new WeakMap<Value, string>();
  return (value) => {
    const digest = known.get(value) ?? compute(value);
    known.set(value, digest);
    return digest;
  };
}

const objectDigest = memoised<object>(fingerprint);
const toolsDigest = memoised<readonly (object | string)[]>((tools) =>
  fingerprint(
    tools.map((tool) => (typeof tool === 'string' ? tool : { ...tool, lookup: null, strict_arguments: null })),
  ),
);

function digestOf(value: unknown): unknown {
  return typeof value === 'object' && value !== null ? objectDigest(value) : value;
}

function behaviourOf(task: Task): string {
  return 'tools' in task ? toolsDigest(task.tools) : '';
}

/** A command's recorded run is only good for the time that it was given. */
function haveTimeLimitsChanged(before: Task, after: Task): boolean {
  if (before.kind !== 'agent' || after.kind !== 'agent') return false;
  return after.expect.commands.some(({ run, seconds }) =>
    before.expect.commands.some((old) => old.run === run && old.seconds !== seconds),
  );
}
