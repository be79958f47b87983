import { stringify } from 'yaml';
import { isJsonObject } from '../json.ts';
import { type Task, writtenKeysOf } from '../suite.ts';

/** Lists whose entries have fields of the schema's. Anywhere else, as in arguments, an empty value is part of the answer. */
const STRUCTURED = ['calls', 'route'];

const isEmpty = (value: unknown): boolean =>
  typeof value === 'object' && value !== null && Object.keys(value).length === 0;

function withoutDefaults(key: unknown): unknown {
  if (!isJsonObject(key)) return key;
  const filled = Object.entries(key).filter(([, value]) => !isEmpty(value));
  if (filled.length === 0) return key;
  return Object.fromEntries(
    filled.map(([field, value]) => [
      field,
      STRUCTURED.includes(field) && Array.isArray(value) ? value.map(withoutDefaults) : value,
    ]),
  );
}

/** A case's keys as a person would write them in its suite. */
export function keyText(task: Task): string {
  const keys = writtenKeysOf(task).map(withoutDefaults);
  const write = (value: unknown): string => stringify(value, { lineWidth: 0, aliasDuplicateObjects: false });
  return (task.kind === 'code' ? write(keys) : keys.map(write).join('# or\n')).trimEnd();
}
