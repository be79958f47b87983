import { canonicalJson, isJsonObject } from './json.ts';

/** One value at one place in two structures. A side is undefined where it has nothing there. */
export interface Leaf {
  path: string;
  before: unknown;
  after: unknown;
  isSame: boolean;
}

/** A key's matcher, such as `{ $any_of: […] }`, stands for one value. */
function isBranch(value: unknown): value is Record<string, unknown> {
  return isJsonObject(value) && !Object.keys(value).some((name) => name.startsWith('$'));
}

/** Two values field by field, as deep as both have fields. */
export function structuralDiff(before: unknown, after: unknown, path = ''): Leaf[] {
  if (isBranch(before) && isBranch(after)) {
    const [first, second] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
    const names = [...new Set([...first.keys(), ...second.keys()])];
    if (names.length > 0)
      return names.flatMap((name) =>
        structuralDiff(first.get(name), second.get(name), path ? `${path}.${name}` : name),
      );
  }
  return [{ path, before, after, isSame: canonicalJson(before) === canonicalJson(after) }];
}
