/** Splits a name before the word in which it first differs from the rival that is most like it. */
export function splitAtTellingPart(name: string, names: readonly string[]): [shared: string, telling: string] {
  const sharedWith = (other: string): number => {
    let length = 0;
    while (length < name.length && name[length] === other[length]) length++;
    return length;
  };
  const length = Math.max(0, ...names.filter((other) => other !== name).map(sharedWith));
  const shared = /^.*[ _/:-](?=.)/su.exec(name.slice(0, length + 1))?.[0] ?? '';
  return [shared, name.slice(shared.length)];
}
