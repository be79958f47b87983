import { randomInt } from 'node:crypto';
import {
  type Bakeoff,
  type BakeoffSettings,
  bakeoffSettingsSchema,
  type BakeoffState,
  type Progress,
  progressSchema,
  type StopRequest,
} from '#shared/bakeoff';
import { type Hardware, hardwareSchema } from '#shared/hardware';
import { selfCheckSchema } from '#shared/self-check';
import { InputError } from '../errors.ts';
import { listContestants } from './contestants.ts';
import { isLocked } from './locks.ts';
import { parseColumn, type Store } from './store.ts';
import { listSuites } from './suites.ts';

// Letters that are hard to misread, and no vowels, so that an id never spells a word.
const ID_LETTERS = 'bcdfghjkmnpqrstvwxz';

interface Row {
  id: string;
  name: string;
  created_at: number;
  state: BakeoffState;
  stop_request: StopRequest | null;
  error: string | null;
  settings: string;
  hardware: string | null;
  self_check: string | null;
  trust: Bakeoff['trust'];
  progress: string | null;
}

export function insertBakeoff(
  store: Store,
  name: string,
  settings: BakeoffSettings,
  state: BakeoffState,
  id = Array.from({ length: 8 }, () => ID_LETTERS[randomInt(ID_LETTERS.length)]).join(''),
): string {
  store
    .sql('INSERT INTO bakeoffs (id, name, created_at, state, settings) VALUES (?, ?, ?, ?, ?)')
    .run(id, name, Date.now(), state, JSON.stringify(settings));
  return id;
}

/** `reference` is an id or `latest`. */
export function readBakeoff(store: Store, reference: string): Bakeoff {
  const row = store
    .sql<Row>("SELECT * FROM bakeoffs WHERE @reference IN (id, 'latest') ORDER BY rowid DESC LIMIT 1")
    .get({ reference: reference.trim().toLowerCase() });
  if (row) return toBakeoff(store, row);
  throw new InputError(
    reference === 'latest'
      ? 'There are no bakeoffs yet. Start one with `bakeoff run FILE`, or try `bakeoff demo`.'
      : `There is no bakeoff "${reference}". \`bakeoff list\` shows the ids.`,
  );
}

/** Newest first. */
export function listBakeoffs(store: Store): Bakeoff[] {
  const rows = store.sql<Row>('SELECT * FROM bakeoffs ORDER BY rowid DESC').all();
  return rows.map((row) => toBakeoff(store, row));
}

export function saveName(store: Store, id: string, name: string): void {
  store.sql('UPDATE bakeoffs SET name = ? WHERE id = ?').run(name, id);
}

export function saveSettings(store: Store, id: string, settings: BakeoffSettings): void {
  store.sql('UPDATE bakeoffs SET settings = ? WHERE id = ?').run(JSON.stringify(settings), id);
}

export function recordHardware(store: Store, id: string, hardware: Hardware): void {
  store.sql('UPDATE bakeoffs SET hardware = ? WHERE id = ?').run(JSON.stringify(hardware), id);
}

export function recordState(store: Store, id: string, state: BakeoffState, error: string | null = null): void {
  store
    .sql('UPDATE bakeoffs SET state = ?, error = ?, stop_request = NULL, progress = NULL WHERE id = ?')
    .run(state, error, id);
}

export function recordProgress(store: Store, id: string, progress: Progress): void {
  store.sql('UPDATE bakeoffs SET progress = ? WHERE id = ?').run(JSON.stringify(progress), id);
}

/** The run may belong to another process, so the request goes through the database. */
export function requestStop(store: Store, reference: string, request: StopRequest): Bakeoff {
  const bakeoff = readBakeoff(store, reference);
  if (bakeoff.state !== 'running') throw new InputError(`"${bakeoff.name}" is not running: it is ${bakeoff.state}.`);
  store.sql('UPDATE bakeoffs SET stop_request = ? WHERE id = ?').run(request, bakeoff.id);
  return bakeoff;
}

export function readStopRequest(store: Store, id: string): StopRequest | null {
  return store.sql<StopRequest | null>('SELECT stop_request FROM bakeoffs WHERE id = ?').pluck().get(id) ?? null;
}

function toBakeoff(store: Store, row: Row): Bakeoff {
  // A run holds the lock named after its bakeoff.
  const state = row.state === 'running' && !isLocked(store, row.id) ? 'interrupted' : row.state;
  return {
    id: row.id,
    name: row.name,
    createdAt: row.created_at,
    state,
    stopRequest: state === 'running' ? row.stop_request : null,
    error: row.error,
    settings: bakeoffSettingsSchema.parse(JSON.parse(row.settings)),
    hardware: parseColumn(hardwareSchema, row.hardware),
    selfCheck: parseColumn(selfCheckSchema, row.self_check),
    trust: row.trust,
    progress: state === 'running' ? parseColumn(progressSchema, row.progress) : null,
    contestants: listContestants(store, row.id),
    suites: listSuites(store, row.id),
  };
}

export function runningBakeoffIds(store: Store): string[] {
  const marked = store.sql<string>("SELECT id FROM bakeoffs WHERE state = 'running'").pluck().all();
  return marked.filter((id) => isLocked(store, id));
}
