import { migrations } from './migrations.ts';
import { connect, type Connection } from './sqlite.ts';
import { Store } from './store.ts';

/** A throwaway database in which an import is built and checked, while the real one stays untouched and unlocked. */
export class Draft extends Store {
  private readonly own: Connection;

  /** `version` is how many migrations it starts with. */
  constructor(
    folder: string,
    private readonly version = migrations.length,
  ) {
    // SQLite keeps a database with no name in a file that goes when the process does, however that ends.
    const connection = connect('');
    super(folder, connection);
    this.own = connection;
    connection.exec('PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; PRAGMA foreign_keys = ON');
    for (const sql of migrations.slice(0, version)) connection.exec(sql);
    // Never committed, since only this connection reads it.
    connection.exec('BEGIN');
  }

  upgrade(): void {
    for (const sql of migrations.slice(this.version)) this.own.exec(sql);
  }
}
