/** Of any document that a user writes. */
export const MAX_DEPTH = 64;
export const TOO_DEEP = `Nested over ${MAX_DEPTH} levels deep.`;
const LONG_TEXT = 2 ** 20;

export function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (depth === 0) return true;
  for (const inner of Array.isArray(value) ? value : Object.values(value))
    if (isDeeperThan(inner, depth - 1)) return true;
  return false;
}

/** Millions of levels would fill the heap before `isDeeperThan` could see them. Short JSON is quicker parsed than scanned. */
export function isTooDeepToParse(json: string, depth: number): boolean {
  if (json.length < LONG_TEXT) return false;
  let [open, isInString] = [0, false];
  for (let at = 0; at < json.length && open <= depth; at++) {
    const char = json[at];
    if (char === '"') isInString = !isInString;
    else if (char === '\\') at++;
    else if (isInString) continue;
    else if (char === '[' || char === '{') open++;
    else if (char === ']' || char === '}') open--;
  }
  return open > depth;
}
