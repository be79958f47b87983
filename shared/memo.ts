type Remember<Owner, Value> = (owner: Owner, question: unknown[], answer: () => Value) => Value;

/** Remembers up to `most` answers about each object for as long as it lives. Neither it nor they may be changed. */
export function memoFor<Owner extends object, Value>(most: number): Remember<Owner, Value> {
  const owners = new WeakMap<Owner, Map<string, Value>>();
  return (owner, question, answer) => {
    const [key, known] = [JSON.stringify(question), owners.get(owner) ?? new Map<string, Value>()];
    const value = known.get(key) ?? answer();
    if (known.size >= most) known.clear();
    owners.set(owner, known.set(key, value));
    return value;
  };
}
