import { type Dossier, dossierSchema, type StatusEntry } from '#shared/qualification/candidate';
import { parseColumn, type Store } from './store.ts';

export function readDossier(store: Store, contestantId: number): Dossier {
  const body = store.sql<string>('SELECT body FROM dossiers WHERE contestant_id = ?').pluck().get(contestantId);
  return parseColumn(dossierSchema, body ?? null) ?? dossierSchema.parse({});
}

export function saveDossier(store: Store, contestantId: number, dossier: Dossier): void {
  store.sql('INSERT OR REPLACE INTO dossiers VALUES (?, ?)').run(contestantId, JSON.stringify(dossier));
}

export function recordIsOut(store: Store, contestantId: number, isOut: boolean): void {
  store.sql('UPDATE contestants SET is_out = ? WHERE id = ?').run(Number(isOut), contestantId);
}

export function renameContestant(store: Store, contestantId: number, name: string): void {
  store
    .sql("UPDATE contestants SET name = @name, entry = json_set(entry, '$.name', @name) WHERE id = @contestantId")
    .run({ name, contestantId });
}

export function addModelStatus(store: Store, model: string, { status, note, at }: StatusEntry): void {
  store.sql('INSERT INTO model_statuses (model, status, note, at) VALUES (?, ?, ?, ?)').run(model, status, note, at);
}

/** Newest first, so a model's first entry is the one in force. */
export function listModelStatuses(store: Store): (StatusEntry & { model: string })[] {
  return store
    .sql<StatusEntry & { model: string }>('SELECT model, status, note, at FROM model_statuses ORDER BY id DESC')
    .all();
}
