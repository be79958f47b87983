import { randomUUID } from 'node:crypto';
import { type Owner, type Tag, type TagEntry, tagSchema } from '#shared/triage';
import { InputError } from '../errors.ts';
import { parseColumn, type Store } from './store.ts';

const NEWEST_FIRST = 'ORDER BY tagged_at DESC, uid DESC';

export const TAG_JSON = "iif(owner IS NULL, NULL, json_object('owner', owner, 'kind', kind, 'note', note))";

/** SQL for a column of the tag in force on the row of `trials` at hand. */
export function tagInForce(column: string): string {
  return `(SELECT ${column} FROM tags WHERE trial_id = trials.id ${NEWEST_FIRST} LIMIT 1)`;
}

/** Starts from the tags, which are far fewer than the trials. */
const TAGS_IN_FORCE = `tags AS current
  CROSS JOIN trials ON trials.id = current.trial_id
  CROSS JOIN contestants ON contestants.id = contestant_id
  WHERE bakeoff_id = ? AND replaced = 0 AND current.id = ${tagInForce('id')}`;

/** Newest first. */
export function tagHistory(store: Store, trialId: number): TagEntry[] {
  return store
    .sql<{ uid: string; at: number; tag: string | null }>(
      `SELECT uid, tagged_at AS at, ${TAG_JSON} AS tag FROM tags WHERE trial_id = ? ${NEWEST_FIRST}`,
    )
    .all(trialId)
    .map((row) => ({ ...row, tag: parseColumn(tagSchema, row.tag) }));
}

/** Adds an entry to a trial's history, unless it is there already. Whichever entry is newest is then in force. */
export function addTagEntry(
  store: Store,
  trialId: number,
  { uid, at, tag }: TagEntry,
  action: string | null = null,
): void {
  store
    .sql(
      `INSERT OR IGNORE INTO tags (uid, trial_id, tagged_at, owner, kind, note, outcome, action)
       SELECT ?, id, ?, ?, ?, ?, outcome, ? FROM trials WHERE id = ?`,
    )
    .run(uid, at, tag?.owner ?? null, tag?.kind ?? null, tag?.note ?? null, action, trialId);
}

function putInForce(store: Store, trialId: number, tag: Tag | null, action: string | null): void {
  const last = store
    .sql<number | null>(`SELECT ${tagInForce('tagged_at')} FROM trials WHERE id = ?`)
    .pluck()
    .get(trialId);
  if (last === undefined)
    throw new InputError(`There is no trial ${trialId}, so nothing was tagged. \`bakeoff trials\` shows the ids.`);
  // Later than the last even where that one came from a machine whose clock is ahead.
  addTagEntry(store, trialId, { uid: randomUUID(), at: Math.max(Date.now(), (last ?? 0) + 1), tag }, action);
}

/** Tags trials as one action, all or none. A null tag takes a trial's tag off. */
export function saveTags(store: Store, tags: ReadonlyMap<number, Tag | null>): void {
  const action = randomUUID();
  store.write(() => {
    for (const [trialId, tag] of tags) putInForce(store, trialId, tag, action);
  });
}

/** Undoes a bakeoff's last action that still stands, by adding the earlier tags again. Returns its trials. */
export function undoTags(store: Store, bakeoffId: string): number[] {
  return store.write(() => {
    const made = store
      .sql<{ trialId: number; uid: string; action: string }>(
        `SELECT trial_id AS trialId, uid, action FROM tags WHERE action = (
           SELECT action FROM tags CROSS JOIN trials ON trials.id = trial_id CROSS JOIN contestants ON contestants.id = contestant_id
           WHERE bakeoff_id = ? AND action IS NOT NULL ORDER BY tags.id DESC LIMIT 1
         ) ORDER BY id`,
      )
      .all(bakeoffId);
    for (const { trialId, uid } of made) {
      const history = tagHistory(store, trialId);
      putInForce(store, trialId, history[history.findIndex((entry) => entry.uid === uid) + 1]?.tag ?? null, null);
    }
    store.sql('UPDATE tags SET action = NULL WHERE action = ?').run(made[0]?.action ?? null);
    return made.map(({ trialId }) => trialId);
  });
}

/** Rises with every entry. */
export function lastTagId(store: Store): number {
  return store.sql<number | null>('SELECT max(id) FROM tags').pluck().get() ?? 0;
}

/** The owner now in force for each trial that was tagged after `lastTagId` gave `since`. */
export function ownersSince(store: Store, bakeoffId: string, since: number): [trial: number, owner: Owner | null][] {
  return store
    .sql<[number, Owner | null]>(`SELECT trial_id, owner FROM ${TAGS_IN_FORCE} AND current.id > ?`)
    .raw()
    .all(bakeoffId, since);
}

export function notesInForce(store: Store, bakeoffId: string): [trial: number, note: string][] {
  return store.sql<[number, string]>(`SELECT trial_id, note FROM ${TAGS_IN_FORCE} AND note != ''`).raw().all(bakeoffId);
}

export function countFailuresByOwner(
  store: Store,
  bakeoffId: string,
): { contestantId: number; owner: Owner; count: number }[] {
  return store
    .sql<{ contestantId: number; owner: Owner; count: number }>(
      `SELECT contestant_id AS contestantId, owner, count(*) AS count FROM ${TAGS_IN_FORCE}
       AND owner IS NOT NULL AND trials.outcome = 'fail' GROUP BY 1, 2`,
    )
    .all(bakeoffId);
}

/**
 * Cases with a trial tagged harness or mixed. An unmeasured trial is already out of the score, and one that a rescore
 * has since flipped is mended, so neither counts.
 */
export function harnessAffectedCases(store: Store, bakeoffId: string): Set<number> {
  const cases = store.sql<number>(
    `SELECT DISTINCT case_id FROM ${TAGS_IN_FORCE}
     AND owner IN ('harness', 'mixed') AND trials.outcome = current.outcome AND trials.outcome != 'unmeasured'`,
  );
  return new Set(cases.pluck().all(bakeoffId));
}
