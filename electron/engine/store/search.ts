import { wordsOf } from '../triage/words.ts';
import { listContestants } from './contestants.ts';
import { blocksHolding, IN_BLOCK } from './packed-trials.ts';
import { recent } from './recent.ts';
import type { Store } from './store.ts';
import { notesInForce } from './tags.ts';

const remembered = recent<Buffer>(1);

/**
 * A byte for each trial id, which is 1 where the trial holds every word of `search`. Reading the words in the order
 * that they are stored is several times quicker than looking up each trial's, and a list's count and pages share it.
 */
export function searchHits(store: Store, bakeoffId: string, search: string): Buffer {
  return store.read(() =>
    remembered(store, bakeoffId, `${store.revision()} ${search}`, () => findHits(store, bakeoffId, termsOf(search))),
  );
}

function findHits(store: Store, bakeoffId: string, terms: string[]): Buffer {
  const hits = Buffer.alloc(1 + (store.sql<number | null>('SELECT max(id) FROM trials').pluck().get() ?? 0));
  const scan = store.sql<string>(
    `SELECT json_group_array(trial_id) FROM signatures
     WHERE trial_id ${IN_BLOCK} AND ${terms.map(() => 'instr(words, ?)').join(' AND ')}`,
  );
  const contestantIds = listContestants(store, bakeoffId).map(({ id }) => id);
  for (const block of blocksHolding(store, contestantIds))
    for (const id of JSON.parse(scan.pluck().get(terms, { block }) ?? '[]') as number[]) hits[id] = 1;

  const wordsIn = store.sql<string>('SELECT words FROM signatures WHERE trial_id = ?').pluck();
  for (const [id, note] of notesInForce(store, bakeoffId)) {
    const text = `${note.toLowerCase()} ${wordsIn.get(id) ?? ''}`;
    if (terms.every((term) => text.includes(term))) hits[id] = 1;
  }
  return hits;
}

/** A search for punctuation alone has no words, and is taken as it stands. */
function termsOf(search: string): string[] {
  const words = wordsOf([search]);
  return words.length > 0 ? words : [search.trim()];
}
