import { appendFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { Bakeoff } from '#shared/bakeoff';
import { replaceFile } from '../../atomic-write.ts';
import { readCalibrations } from '../../store/calibrations.ts';
import { migrations } from '../../store/migrations.ts';
import type { Store } from '../../store/store.ts';
import { bakeoffTables, rowsOf } from '../../store/tables.ts';
import { BUNDLE_VERSION, DERIVED_TABLES } from './format.ts';

const CHUNK_LENGTH = 2 ** 22;
/** An agent's `env` is the one place where a bakeoff can store a key. */
const SECRET_NAME = /(?:KEY|TOKEN|SECRET|PASSWORD)$/i;

/** One moment of the bakeoff, even while it runs. */
export function writeBundle(store: Store, bakeoff: Bakeoff, out: string): string[] {
  replaceFile(out, (draft) =>
    store.read(() => {
      let text = '';
      for (const line of linesOf(store, bakeoff)) {
        text += `${JSON.stringify(line)}\n`;
        if (text.length < CHUNK_LENGTH) continue;
        // Gzip files may be joined end to end.
        appendFileSync(draft, gzipSync(text, { level: 3 }));
        text = '';
      }
      appendFileSync(draft, gzipSync(text), { flush: true });
    }),
  );
  return [out];
}

function* linesOf(store: Store, { id, contestants }: Bakeoff): Generator {
  const keys = contestants.flatMap(({ entry }) =>
    Object.entries(entry?.harness.env ?? {}).flatMap(([name, value]) =>
      SECRET_NAME.test(name) ? `"${name}":${JSON.stringify(value)}` : [],
    ),
  );
  const encode = (value: unknown): unknown => {
    if (Buffer.isBuffer(value)) return { base64: value.toString('base64') };
    if (typeof value !== 'string') return value;
    return keys.reduce((text, pair) => text.replaceAll(pair, pair.replace(/:.*/s, ':"[key]"')), value);
  };
  yield { format: 'bakeoff-bundle', version: BUNDLE_VERSION, schema: migrations.length, writtenAt: Date.now() };
  for (const table of bakeoffTables(store)) {
    if (DERIVED_TABLES.includes(table.name)) continue;
    yield { table: table.name, columns: table.columns };
    for (const row of rowsOf(store, table, id)) yield Object.values(row).map(encode);
  }
  yield { table: 'carried_calibrations', columns: ['contestant_id', 'body'] };
  const isCarried = store.sql('SELECT 1 FROM carried_calibrations WHERE contestant_id = ? AND body = ?');
  for (const { id: _id, ...calibration } of readCalibrations(store)) {
    const body = JSON.stringify(calibration);
    for (const { id: contestantId, configuration, entry } of contestants) {
      const isOwn = calibration.basis.weights === configuration?.sha256 || calibration.path === entry?.gguf;
      if (isOwn && !isCarried.get(contestantId, body)) yield [contestantId, body];
    }
  }
  yield { end: true };
}
