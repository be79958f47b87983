import { readSync } from 'node:fs';
import { inflateRawSync } from 'node:zlib';
import { ZSTDDecoder } from 'zstddec';
import { CutShort } from './cut-short.ts';

const END = Buffer.from('PK\x05\x06', 'latin1');
const LOCATOR_64 = 0x07064b50;
const ENTRY = 0x02014b50;
const LOCAL_HEADER = 0x04034b50;
const [END_BYTES, LOCAL_HEADER_BYTES] = [22, 30];
const IN_ZIP64 = 0xffffffff;
const LONGEST_TAIL = 65_535 + END_BYTES + 20;
const MAX_DIRECTORY_BYTES = 256 * 2 ** 20;
const [STORED, DEFLATE, ZSTANDARD] = [0, 8, 93];

// Node 20's zlib has no Zstandard.
const zstandard = new ZSTDDecoder();
await zstandard.init();

export interface Member {
  name: string;
  method: number;
  packedSize: number;
  size: number;
  offset: number;
}

function readAt(file: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  if (readSync(file, bytes, 0, length, position) < length) throw new CutShort();
  return bytes;
}

/** Reads only the central directory. Of two members with one name, the last counts. ZIP libraries lack Zstandard. */
export function listMembers(file: number, fileSize: number): Map<string, Member> {
  const tail = readAt(file, Math.max(0, fileSize - LONGEST_TAIL), Math.min(fileSize, LONGEST_TAIL));
  const end = tail.lastIndexOf(END);
  if (end === -1 || end + END_BYTES > tail.length) throw new CutShort();
  let [size, start] = [tail.readUInt32LE(end + 12), tail.readUInt32LE(end + 16)];
  if (end >= 20 && tail.readUInt32LE(end - 20) === LOCATOR_64) {
    const record = readAt(file, Number(tail.readBigUInt64LE(end - 12)), 56);
    [size, start] = [Number(record.readBigUInt64LE(40)), Number(record.readBigUInt64LE(48))];
  }
  if (size > MAX_DIRECTORY_BYTES) throw new Error('its list of members is over the limit of 256 MiB');
  const directory = readAt(file, start, size);
  const members = new Map<string, Member>();
  for (let at = 0; at < size;) {
    if (directory.readUInt32LE(at) !== ENTRY) throw new Error('its list of members is damaged');
    const nameEnd = at + 46 + directory.readUInt16LE(at + 28);
    const extraEnd = nameEnd + directory.readUInt16LE(at + 30);
    const field = fieldReader(directory.subarray(at), directory.subarray(nameEnd, extraEnd));
    const name = directory.toString('utf8', at + 46, nameEnd);
    const method = directory.readUInt16LE(at + 10);
    members.set(name, { name, method, size: field(24), packedSize: field(20), offset: field(42) });
    at = extraEnd + directory.readUInt16LE(at + 32);
  }
  return members;
}

/** The whole members of an archive that has lost its directory, found by the header in front of each. */
export function survivingMembers(file: number, fileSize: number): Map<string, Member> {
  const members = new Map<string, Member>();
  for (let offset = 0; offset + LOCAL_HEADER_BYTES <= fileSize;) {
    const header = readAt(file, offset, LOCAL_HEADER_BYTES);
    const start = dataStart(header, offset);
    if (header.readUInt32LE(0) !== LOCAL_HEADER || start > fileSize) break;
    const rest = readAt(file, offset + header.length, start - offset - header.length);
    const name = rest.toString('utf8', 0, header.readUInt16LE(26));
    const field = fieldReader(header, rest.subarray(header.readUInt16LE(26)));
    const member = { name, method: header.readUInt16LE(8), size: field(22), packedSize: field(18), offset };
    offset = start + member.packedSize;
    // After a power cut, a file can have its full length with zeros where its end should be.
    if (offset > fileSize || (offset < fileSize && readAt(file, offset, 1).toString() !== 'P')) break;
    // Sizes are filled in once a member has been written.
    if (member.packedSize > 0) members.set(name, member);
  }
  return members;
}

function dataStart(localHeader: Buffer, offset: number): number {
  return offset + LOCAL_HEADER_BYTES + localHeader.readUInt16LE(26) + localHeader.readUInt16LE(28);
}

/** ZIP64 moves large fields to `extra`, in a fixed order: ask for the size, the packed size and then the offset. */
function fieldReader(record: Buffer, extra: Buffer): (place: number) => number {
  const wide = wideFields(extra);
  return (place) => {
    const value = record.readUInt32LE(place);
    return value === IN_ZIP64 ? (wide.shift() ?? value) : value;
  };
}

function wideFields(extra: Buffer): number[] {
  for (let at = 0; at + 4 <= extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    if (extra.readUInt16LE(at) !== 1) continue;
    const length = extra.readUInt16LE(at + 2) >> 3;
    return Array.from({ length }, (_unused, index) => Number(extra.readBigUInt64LE(at + 4 + 8 * index)));
  }
  return [];
}

/** Never unpacks more than the directory declares, so the caller can hold `size` to a limit beforehand. */
export function unpack(file: number, { name, method, packedSize, size, offset }: Member): Buffer {
  const packed = readAt(file, dataStart(readAt(file, offset, LOCAL_HEADER_BYTES), offset), packedSize);
  if (method === STORED) return packed;
  if (method === DEFLATE) return inflateRawSync(packed, { maxOutputLength: Math.max(1, size) });
  if (method !== ZSTANDARD) throw new Error(`${name} is packed by method ${method}, which Inspect does not use`);
  const whole = zstandard.decode(packed, Math.max(1, size));
  if (whole.length !== size) throw new Error(`${name} does not unpack to the size that it declares`);
  return Buffer.from(whole.buffer, whole.byteOffset, size);
}
