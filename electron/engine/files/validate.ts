import { z } from 'zod';
import { groupBy } from '#shared/collections';
import { formatList, shorten } from '#shared/format';
import { InputError } from '../errors.ts';
import { isDeeperThan, MAX_DEPTH, TOO_DEEP } from './nesting.ts';
import { suggest } from './suggest.ts';

export type Path = readonly PropertyKey[];
/** Where a part of a document stands, as `file:line`. */
export type Locate = (path: Path) => string;

export interface Problem {
  path: Path;
  message: string;
}

const MOST_SHOWN = 10;

const typeNames: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a set of `key: value` pairs',
  record: 'a set of `key: value` pairs',
};

/** Checks a user's document against its schema. The error gives each problem's place and fix. */
export function validate<Schema extends z.ZodType>(schema: Schema, value: unknown, locate: Locate): z.output<Schema> {
  if (isDeeperThan(value, MAX_DEPTH)) refuse([{ path: [], message: TOO_DEEP }], locate);
  const result = schema.safeParse(value, { error: phrase });
  if (result.success) return result.data;
  // A misspelt key also shows up as a missing one; the misspelling is the one to read first.
  const issues = result.error.issues.flatMap((issue) => innermost(issue, []));
  return refuse([...issues.filter(isUnknownKey), ...issues.filter((issue) => !isUnknownKey(issue))], locate);
}

export function refuse(problems: readonly Problem[], locate: Locate): never {
  const lines = problems.slice(0, MOST_SHOWN).map(({ path, message }) => {
    const subject = z.core.toDotPath(path);
    return `${locate(path)}: ${subject && `${subject}: `}${message}`;
  });
  if (problems.length > MOST_SHOWN) lines.push(`…and ${problems.length - MOST_SHOWN} more.`);
  throw new InputError(lines.join('\n'));
}

type Issue = Problem & { code: string };
const isUnknownKey = (issue: Issue): boolean => issue.code === 'unrecognized_keys';

/** Of a union's branches, follows the one that the author evidently meant. */
function innermost(issue: z.core.$ZodIssue, parent: Path): Issue[] {
  const path = [...parent, ...issue.path];
  if (issue.code === 'unrecognized_keys') return [{ ...issue, path: [...path, ...issue.keys.slice(0, 1)] }];
  if (issue.code !== 'invalid_union') return [{ ...issue, path }];
  const branches = issue.errors.map((branch) => branch.flatMap((inner) => innermost(inner, path)));
  const deeper = branches.filter((branch) => branch.some((inner) => inner.path.length > path.length));
  return deeper.sort((a, b) => a.length - b.length)[0] ?? branches[0] ?? [{ ...issue, path }];
}

function phrase(issue: z.core.$ZodRawIssue): string | undefined {
  const got = shorten(JSON.stringify(issue.input) ?? '', 60);
  if (issue.code === 'unrecognized_keys') {
    if (issue.keys.includes('cases') && issue.inst instanceof z.ZodObject && 'contestants' in issue.inst.shape)
      return 'This is a suite. List it under `suites` in a bakeoff file, and run that.';
    const known = issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape) : [];
    return [...groupBy(issue.keys, (key) => suggest(key, known))]
      .map(
        ([fix, keys]) =>
          `Unknown ${keys.length > 1 ? 'keys' : 'key'} ${formatList(keys.map((key) => `"${key}"`))}. ${fix}`,
      )
      .join(' ');
  }
  if (issue.code === 'invalid_value') {
    const choices = issue.values.map(String);
    return issue.input === undefined
      ? `Missing. ${suggest('', choices)}`
      : `${got} is not allowed. ${suggest(got.replaceAll('"', ''), choices)}`;
  }
  if (issue.code === 'invalid_type') {
    const wanted = typeNames[issue.expected] ?? issue.expected;
    if (issue.input === undefined) return `Missing. Add it, as ${wanted}.`;
    if (issue.input === null) return `Empty. Write ${wanted}.`;
    const hint = issue.expected === 'string' && typeof issue.input !== 'object' ? ' Put it in quotes.' : '';
    return `Should be ${wanted}, not ${got}.${hint}`;
  }
  if (issue.code === 'too_small') {
    return issue.origin === 'number'
      ? `Use ${issue.inclusive ? 'at least' : 'more than'} ${issue.minimum}.`
      : 'Empty. Fill it in.';
  }
  return issue.code === 'too_big' ? `Over the limit of ${issue.maximum}.` : undefined;
}
