import { closeSync, fstatSync, openSync, readSync, statSync } from 'node:fs';
import { isJsonObject, type JsonObject } from '#shared/json';
import { InputError, messageOf } from '../../errors.ts';
import { isDeeperThan, isTooDeepToParse } from '../../files/nesting.ts';
import { CutShort } from './cut-short.ts';
import { jsonPieces } from './json-pieces.ts';
import { listMembers, type Member, survivingMembers, unpack } from './zip.ts';

/** Of one sample or header, unpacked. */
const MAX_PART_BYTES = 256 * 2 ** 20;
const MAX_DEPTH = 200;

export type LogPart = { header: JsonObject } | { sample: JsonObject; fraction: number } | { isCut: true };

export function openingOf(path: string, length = 3): Buffer {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return Buffer.alloc(0);
  const file = openSync(path, 'r');
  try {
    const opening = Buffer.alloc(length);
    return opening.subarray(0, readSync(file, opening));
  } finally {
    closeSync(file);
  }
}

/** By its content where its name leaves doubt, since a folder of logs holds other JSON too. */
export function isInspectLog(path: string): boolean {
  if (/\.eval$/i.test(path)) return true;
  const opening = openingOf(path, 4096).toString();
  // An index of logs has each one's header a level further in.
  return /^\s*\{(?:[^{]*"eval"\s*:\s*\{)/.test(opening);
}

/**
 * An Inspect AI log, `.eval` or `.json`, as its header and then one sample at a time. A file that ends
 * early gives its whole samples and then `isCut`.
 * Samples are as written: see `partsOf` and `modelEvents`.
 */
export function* readLog(path: string): Generator<LogPart> {
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    const opening = openingOf(path, 64);
    if (opening.length === 0) throw new Error('it is empty');
    if (opening.toString('latin1').startsWith('PK')) yield* archiveParts(file);
    else if (opening.toString().trimStart().startsWith('{')) yield* jsonParts(file);
    else throw new Error('it is neither a ZIP archive nor a JSON object');
  } catch (error) {
    throw new InputError(`${path} cannot be read as an Inspect log: ${messageOf(error)}.`);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

function* archiveParts(file: number): Generator<LogPart> {
  const { members, isCut } = membersOf(file);
  const read = (member: Member): JsonObject => objectOf(unpack(file, member).toString(), member.name);
  // A run that crashed never wrote its header.
  const header = members.get('header.json') ?? members.get('_journal/start.json');
  if (!header) throw isCut ? new CutShort() : new Error('it has no header.json');
  const samples = [...members.values()].filter(({ name }) => /^samples\/.*\.json$/.test(name));
  if (samples.some(({ name }) => /_epoch_\d+\/sample\.json$/.test(name))) {
    throw new Error('its samples are in the chunked form, which is not supported');
  }
  const large = [header, ...samples].find(({ size, packedSize }) => Math.max(size, packedSize) > MAX_PART_BYTES);
  if (large) throw new Error(`${large.name} unpacks to over the limit of ${MAX_PART_BYTES / 2 ** 20} MiB`);
  yield { header: { status: 'started', ...read(header) } };
  for (const [index, member] of samples.entries()) yield { sample: read(member), fraction: index / samples.length };
  if (isCut) yield { isCut };
}

function membersOf(file: number): { members: Map<string, Member>; isCut: boolean } {
  const { size } = fstatSync(file);
  try {
    return { members: listMembers(file, size), isCut: false };
  } catch (error) {
    if (!(error instanceof CutShort)) throw error;
    return { members: survivingMembers(file, size), isCut: true };
  }
}

/** Inspect writes `samples` after the header. A log whose keys were put in another order is read twice. */
function* jsonParts(file: number): Generator<LogPart> {
  const fields = new Map<string, unknown>();
  const hasHeader = (): boolean => fields.has('eval') && fields.has('status');
  const header = (): LogPart => {
    if (!hasHeader()) {
      for (const { key, text } of jsonPieces(file, 'samples', MAX_PART_BYTES))
        if (key !== 'samples') fields.set(key, valueOf(text, `"${key}"`));
    }
    if (Number(fields.get('version')) > 2) throw new Error('its version is newer than 2, the last that Bakeoff knows');
    if (!fields.has('eval')) throw new Error('it has no "eval"');
    return { header: Object.fromEntries(fields) };
  };
  const { size } = fstatSync(file);
  let [count, length, isCut] = [0, 0, false];
  try {
    for (const { key, text } of jsonPieces(file, 'samples', MAX_PART_BYTES)) {
      if (key === 'samples' && text !== 'null') {
        if (count++ === 0) yield header();
        length += text.length;
        yield { sample: objectOf(text, `sample ${count}`), fraction: length / size };
      } else if (count === 0) fields.set(key, valueOf(text, `"${key}"`));
    }
  } catch (error) {
    if (!(error instanceof CutShort) || !hasHeader()) throw error;
    isCut = true;
  }
  if (count === 0) yield header();
  if (isCut) yield { isCut };
}

function objectOf(text: string, subject: string): JsonObject {
  const data = valueOf(text, subject);
  if (!isJsonObject(data)) throw new Error(`${subject} is not an object`);
  return data;
}

function valueOf(text: string, subject: string): unknown {
  if (!isTooDeepToParse(text, MAX_DEPTH)) {
    const value = parse(text);
    if (!isDeeperThan(value, MAX_DEPTH)) return value;
  }
  throw new Error(`${subject} is nested over ${MAX_DEPTH} levels deep`);
}

/** Python writes NaN and Infinity bare. They are read as null. */
function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return JSON.parse(
      text.replace(/("[^"\\]*(?:\\.[^"\\]*)*")|-?Infinity|NaN/g, (_all, quoted?: string) => quoted ?? 'null'),
    );
  }
}
