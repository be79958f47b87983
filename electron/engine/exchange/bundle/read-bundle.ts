import { createReadStream, statSync } from 'node:fs';
import { basename } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGunzip, inflateRawSync } from 'node:zlib';
import { z } from 'zod';
import { isJsonObject, tryParseJson } from '#shared/json';
import { InputError, messageOf } from '../../errors.ts';
import type { Draft } from '../../store/draft.ts';
import { migrations } from '../../store/migrations.ts';
import { bakeoffTables, inserter } from '../../store/tables.ts';
import type { ImportJob } from '../import/import-job.ts';
import { checkBundle } from './check-bundle.ts';
import { BUNDLE_VERSION, DERIVED_TABLES, headerSchema, headingSchema, rowSchema } from './format.ts';

const MAX_ROW_MIB = 128;
const MAX_UNPACKED_GIB = 8;
/** Traces shrink some tens of times. A small file that swells by hundreds is refused long before the limit above. */
const MAX_SWELLING = 200;

export async function readBundles(paths: string[], job: ImportJob): Promise<void> {
  for (const path of paths) {
    try {
      await readBundle(path, job);
    } catch (error) {
      const reason = error instanceof z.ZodError ? z.prettifyError(error).replace(/\s+/g, ' ') : messageOf(error);
      const cause = reason === 'unexpected end of file' ? 'it is cut short' : reason;
      throw new InputError(`${path} cannot be read as a bundle: ${cause}.`);
    }
  }
}

async function readBundle(path: string, job: ImportJob): Promise<void> {
  const { size } = statSync(path);
  const file = createReadStream(path);
  const loader = new Loader(job, size);
  let refusal: unknown;
  await pipeline(file, createGunzip({ chunkSize: 2 ** 18 }), async (chunks: AsyncIterable<Buffer>) => {
    try {
      for await (const line of linesOf(chunks)) {
        loader.take(line);
        job.progress(`Reading ${basename(path)}`, file.bytesRead / size);
      }
    } catch (error) {
      // The pipeline would report only that its streams were stopped.
      refusal = error;
    }
  }).catch((error: unknown) => (refusal ??= error));
  if (refusal) throw refusal;
  const { draft, writtenAt } = loader.finish();
  draft.upgrade();
  checkBundle(draft, writtenAt, (fraction) => job.progress(`Checking ${basename(path)}`, fraction));
}

async function* linesOf(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let held: Buffer[] = [];
  let heldBytes = 0;
  for await (let chunk of chunks) {
    for (let end = chunk.indexOf('\n'); end !== -1; end = chunk.indexOf('\n')) {
      yield Buffer.concat([...held, chunk.subarray(0, end)]).toString();
      [held, heldBytes, chunk] = [[], 0, chunk.subarray(end + 1)];
    }
    held.push(chunk);
    heldBytes += chunk.length;
    if (heldBytes > MAX_ROW_MIB * 2 ** 20) throw new Error(`a row is over the limit of ${MAX_ROW_MIB} MiB`);
  }
}

/** Puts rows into a draft with the schema that they were written from, which is made here and never taken from the file. */
class Loader {
  private opened?: { draft: Draft; writtenAt: number };
  private insert?: (values: unknown[]) => number;
  private hasEnded = false;
  private unpacked = 0;

  constructor(
    private readonly job: ImportJob,
    private readonly fileSize: number,
  ) {}

  take(line: string): void {
    this.count(line.length + 1);
    const value = tryParseJson(line);
    if (!this.opened) this.opened = this.open(value);
    else if (this.insert && Array.isArray(value)) this.insert(rowSchema.parse(value).map((cell) => this.decode(cell)));
    else if (isJsonObject(value) && value.end === true) this.hasEnded = true;
    else this.startTable(this.opened.draft, headingSchema.parse(value));
  }

  finish(): { draft: Draft; writtenAt: number } {
    if (!this.opened || !this.hasEnded) throw new Error('it is cut short');
    return this.opened;
  }

  private open(value: unknown): { draft: Draft; writtenAt: number } {
    const versions = headerSchema.partial({ schema: true, writtenAt: true }).safeParse(value).data;
    if (!versions) throw new Error('it was not written by `bakeoff export`');
    if (versions.version > BUNDLE_VERSION || (versions.schema ?? 0) > migrations.length)
      throw new Error('a newer version of Bakeoff wrote it. Upgrade Bakeoff here');
    const { schema, writtenAt } = headerSchema.parse(value);
    return { draft: this.job.newDraft(schema), writtenAt };
  }

  private startTable(draft: Draft, { table, columns }: z.infer<typeof headingSchema>): void {
    const known = bakeoffTables(draft).find(({ name }) => name === table && !DERIVED_TABLES.includes(name));
    if (!known || columns.some((column) => !known.columns.includes(column)))
      throw new Error('it has a table or a column that no bakeoff has');
    this.insert = inserter(draft, table, columns);
  }

  private decode(cell: z.infer<typeof rowSchema>[number]): unknown {
    if (!isJsonObject(cell)) return cell;
    const bytes = Buffer.from(cell.base64, 'base64');
    this.count(inflateRawSync(bytes, { maxOutputLength: MAX_ROW_MIB * 2 ** 20 }).length);
    return bytes;
  }

  private count(bytes: number): void {
    this.unpacked += bytes;
    if (this.unpacked > Math.min(MAX_UNPACKED_GIB * 2 ** 30, MAX_ROW_MIB * 2 ** 20 + MAX_SWELLING * this.fileSize))
      throw new Error(`it unpacks to over the limit of ${MAX_UNPACKED_GIB} GiB, or ${MAX_SWELLING} times its size`);
  }
}
