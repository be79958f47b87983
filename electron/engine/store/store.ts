import { accessSync, constants, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type BetterSqlite3 from 'better-sqlite3';
import type { z } from 'zod';
import { codeOf, messageOf, OperationError } from '../errors.ts';
import { dataFolder } from '../paths.ts';
import { migrations } from './migrations.ts';
import { connect, type Connection, isBusy } from './sqlite.ts';

const BUSY_TIMEOUT_MS = 30_000;
const PATIENT_TIMEOUT_MS = 15 * 60_000;

/** The one database. Queries live beside this file, one module to a subject. */
export class Store {
  private readonly statements = new Map<string, BetterSqlite3.Statement>();

  constructor(
    readonly folder: string,
    private readonly connection: Connection,
  ) {}

  /** A statement, prepared once. Values go in as parameters, never into the text. */
  sql<Row = never>(text: string): BetterSqlite3.Statement<unknown[], Row> {
    const statement = this.statements.get(text) ?? this.connection.prepare(text);
    this.statements.set(text, statement);
    return statement as BetterSqlite3.Statement<unknown[], Row>;
  }

  /** All or nothing, under the write lock from the start. */
  write<Result>(work: () => Result): Result {
    return this.connection.transaction(work).immediate();
  }

  /** Several reads that see one moment, whatever other processes commit meanwhile. */
  read<Result>(work: () => Result): Result {
    return this.connection.transaction(work).deferred();
  }

  /** Changes whenever anyone commits: this connection or another process. */
  revision(): string {
    const own = this.sql<number>('SELECT total_changes()').pluck().get();
    return `${this.sql<number>('PRAGMA data_version').pluck().get()}.${own}`;
  }

  /** For work that must outwait another process's long write, such as an import, rather than fail. */
  bePatient(): void {
    this.connection.pragma(`busy_timeout = ${PATIENT_TIMEOUT_MS}`);
  }

  /** Reads every page, and throws if one is damaged. */
  verify(): void {
    const finding = String(this.connection.pragma('quick_check(1)', { simple: true }));
    if (finding !== 'ok') throw Object.assign(new Error(finding.split('\n').at(-1)), { code: 'SQLITE_CORRUPT' });
  }

  /** Returns unused pages to the disk. */
  shrink(): void {
    this.connection.exec('PRAGMA incremental_vacuum; PRAGMA wal_checkpoint(TRUNCATE)');
  }

  close(): void {
    this.connection.close();
  }
}

export function openStore(folder = dataFolder()): Store {
  const path = join(folder, 'bakeoff.db');
  let connection: Connection | undefined;
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    // Opening a read-only database would leave read-only side files, which block it even once it is writable again.
    for (const each of [folder, path, `${path}-wal`, `${path}-shm`]) requireWritable(each);
    connection = connect(path, { timeout: BUSY_TIMEOUT_MS });
    if (versionOf(connection) < migrations.length) migrate(connection);
    connection.pragma('synchronous = FULL');
    connection.pragma('foreign_keys = ON');
    return new Store(folder, connection);
  } catch (error) {
    connection?.close();
    const isExplained = error instanceof OperationError || codeOf(error).startsWith('SQLITE');
    throw new OperationError(isExplained ? messageOf(error) : `Cannot open ${path}: ${messageOf(error)}`);
  }
}

function requireWritable(path: string): void {
  try {
    accessSync(path, constants.W_OK);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT')
      throw new OperationError(`${path} is read-only. Make it writable, or set BAKEOFF_HOME to another folder.`);
  }
}

export function parseColumn<Value>(schema: z.ZodType<Value>, json: string | null): Value | null {
  return json === null ? null : schema.parse(JSON.parse(json));
}

function versionOf(connection: Connection): number {
  const version = Number(connection.pragma('user_version', { simple: true }));
  if (version <= migrations.length) return version;
  throw new Error('a newer version of Bakeoff wrote it. Upgrade Bakeoff; nothing was changed.');
}

function migrate(connection: Connection): void {
  // Only takes effect in a new file. It lets deleted bakeoffs give their space back.
  connection.pragma('auto_vacuum = INCREMENTAL');
  switchToWriteAheadLog(connection);
  const applyMissing = connection.transaction(() => {
    // Read again under the write lock: the CLI and the app can start together.
    for (const sql of migrations.slice(versionOf(connection))) connection.exec(sql);
    connection.pragma(`user_version = ${migrations.length}`);
  });
  applyMissing.immediate();
}

/** SQLite does not wait for its turn to make this switch, so two first starts can collide. */
function switchToWriteAheadLog(connection: Connection, deadline = Date.now() + BUSY_TIMEOUT_MS): void {
  for (;;) {
    try {
      connection.pragma('journal_mode = WAL');
      return;
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) throw error;
    }
  }
}
