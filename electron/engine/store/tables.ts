import type { Store } from './store.ts';

export type Row = Record<string, unknown>;

export interface Table {
  name: string;
  /** Without those that the database keeps by itself. */
  columns: string[];
  /** A number that the database hands out, which means nothing in another. */
  serial: string | null;
  /** The columns by which a row is the same row in two databases. */
  key: string[];
  references: { column: string; table: string; isOwner: boolean }[];
  /** SQL that picks the rows of the bakeoff `@id`. */
  where: string;
}

/** Triggers keep these as trials are added. */
const COUNTERS = new Set(['passed', 'failed', 'unmeasured', 'edits'].map((column) => `contestants.${column}`));

/** These hold row ids in arrays, which mean nothing in another database. */
const PACKED = ['packed_blocks', 'packed_trials'];

/**
 * The tables that hang from a bakeoff and those that they refer to, parents first.
 * They are read from the schema, so a new table or column is among them as soon as it exists.
 */
export function bakeoffTables(store: Store): Table[] {
  const names = store.sql<string>("SELECT name FROM sqlite_schema WHERE type = 'table' ORDER BY rowid").pluck().all();
  const all = names.filter((name) => !PACKED.includes(name)).map((name) => describeTable(store, name));
  const idOf = ({ serial, key }: Table): string => serial ?? key.join();

  const owned = all.filter(({ name }) => name === 'bakeoffs').map((table) => ({ ...table, where: 'id = @id' }));
  for (const parent of owned) {
    for (const table of all) {
      const link = table.references.find((each) => each.isOwner && each.table === parent.name);
      if (!link || owned.some(({ name }) => name === table.name)) continue;
      owned.push({ ...table, where: `"${link.column}" IN (${select(idOf(parent), parent)})` });
    }
  }
  const shared = all.flatMap((table) => {
    const uses = owned.flatMap((user) =>
      user.references.filter((each) => each.table === table.name).map(({ column }) => select(column, user)),
    );
    if (uses.length === 0 || owned.some(({ name }) => name === table.name)) return [];
    return { ...table, where: `"${idOf(table)}" IN (${uses.join(' UNION ')})` };
  });

  const tables = [...shared, ...owned];
  const depthOf = ({ name, references }: Table): number =>
    Math.max(
      0,
      ...tables
        .filter((other) => other.name !== name && references.some(({ table }) => table === other.name))
        .map((parent) => depthOf(parent) + 1),
    );
  return tables.toSorted((a, b) => depthOf(a) - depthOf(b));
}

function quoted(columns: readonly string[]): string {
  return columns.map((column) => `"${column}"`).join(', ');
}

/** Oldest first. */
export function rowsOf(store: Store, { name, columns, serial, where }: Table, id: string): IterableIterator<Row> {
  const order = serial ? `ORDER BY "${serial}"` : '';
  return store.sql<Row>(`SELECT ${quoted(columns)} FROM "${name}" WHERE ${where} ${order}`).iterate({ id });
}

/** Inserts rows with the values of `columns`, and gives each one's serial number. */
export function inserter(store: Store, table: string, columns: readonly string[]): (values: unknown[]) => number {
  const insert = store.sql(`INSERT INTO "${table}" (${quoted(columns)}) VALUES (${columns.map(() => '?').join()})`);
  return (values) => Number(insert.run(values).lastInsertRowid);
}

function select(column: string, { name, where }: Table): string {
  return `SELECT "${column}" FROM "${name}" WHERE ${where}`;
}

function describeTable(store: Store, name: string): Table {
  const info = store
    .sql<{ name: string; type: string; pk: number }>('SELECT name, type, pk FROM pragma_table_info(?)')
    .all(name);
  const references = store
    .sql<{ from: string; table: string; on_delete: string }>('SELECT * FROM pragma_foreign_key_list(?)')
    .all(name)
    .map(({ from, table, on_delete }) => ({ column: from, table, isOwner: on_delete === 'CASCADE' }));
  const columns = info.map((column) => column.name).filter((column) => !COUNTERS.has(`${name}.${column}`));
  const primary = info.filter(({ pk }) => pk > 0);
  const [only] = primary.length === 1 ? primary : [];
  const serial = only?.type === 'INTEGER' && !references.some(({ column }) => column === only.name) ? only.name : null;
  const unique = store
    .sql<string>(
      'SELECT name FROM pragma_index_info((SELECT name FROM pragma_index_list(?) WHERE "unique" AND NOT partial))',
    )
    .pluck()
    .all(name);
  const keys = [serial ? [] : primary.map((column) => column.name), unique];
  const key = keys.find((each) => each.length > 0) ?? columns.filter((column) => column !== serial);
  return { name, columns, serial, key, references, where: '' };
}
