import type { Bakeoff, Contestant } from '#shared/bakeoff';
import { InputError } from '../errors.ts';
import { suggest } from '../files/suggest.ts';
import { listBakeoffs } from '../store/bakeoffs.ts';
import type { Store } from '../store/store.ts';

export interface Side {
  bakeoff: Bakeoff;
  contestant: Contestant;
}

/** At least one of the two is known. */
interface Reference {
  bakeoff?: Bakeoff | undefined;
  name?: string | undefined;
}

/** Each of `a` and `b` is a contestant's name, `ID:NAME`, `ID/NAME`, or an id whose contestant the rest implies. */
export function findSides(store: Store, a: string, b: string): [Side, Side] {
  const bakeoffs = listBakeoffs(store);
  const [first, second] = [parse(a, bakeoffs), parse(b, bakeoffs)];
  const sides: [Side, Side] = [resolve(first, second, bakeoffs), resolve(second, first, bakeoffs)];
  if (sides[0].contestant.id !== sides[1].contestant.id) return sides;
  throw new InputError(
    `Both sides are "${sides[0].contestant.name}" in ${sides[0].bakeoff.id}. Name two contestants, or two bakeoffs as ID:NAME.`,
  );
}

function named(bakeoff: Bakeoff | undefined, name: string | undefined): Contestant | undefined {
  return bakeoff?.contestants.find((contestant) => contestant.name === name);
}

function parse(text: string, bakeoffs: Bakeoff[]): Reference {
  // Names such as `qwen3:8b` and `owner/model` hold the separators too.
  if (bakeoffs.some((bakeoff) => named(bakeoff, text))) return { name: text };
  const [, id = '', name] = /^([^:/]*)(?:[:/](.+))?$/s.exec(text) ?? [];
  const bakeoff = bakeoffs.find((each) => [each.id, 'latest'].includes(id.toLowerCase()));
  if (bakeoff) return { bakeoff, name };
  const names = new Set(bakeoffs.flatMap(({ contestants }) => contestants.map((contestant) => contestant.name)));
  throw new InputError(
    `There is no contestant or bakeoff "${text}". ${suggest(text, [...names])} \`bakeoff list\` shows the ids.`,
  );
}

function resolve(own: Reference, other: Reference, bakeoffs: Bakeoff[]): Side {
  const holders = bakeoffs.filter((each) => named(each, own.name));
  // "qwen" beside "ID" or "ID:qwen" means the qwen of some other bakeoff.
  const isSameName = (other.name ?? own.name) === own.name;
  const bakeoff =
    own.bakeoff ??
    holders.find((each) => (other.bakeoff ? (each === other.bakeoff) !== isSameName : named(each, other.name))) ??
    holders[0];
  const { id = '', contestants = [] } = bakeoff ?? {};
  const implied = contestants.filter(
    ({ name }) => contestants.length === 1 || (other.name ? name === other.name : named(other.bakeoff, name)),
  );
  const contestant = own.name === undefined ? implied.length === 1 && implied[0] : named(bakeoff, own.name);
  if (bakeoff && contestant) return { bakeoff, contestant };

  const names = contestants.map(({ name }) => name);
  if (own.name !== undefined)
    throw new InputError(`The bakeoff ${id} has no contestant "${own.name}". ${suggest(own.name, names)}`);
  throw new InputError(`The bakeoff ${id} has ${names.length} contestants. Say which, as in "${id}:${names[0]}".`);
}
