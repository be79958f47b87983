import { closeSync, fstatSync, openSync } from 'node:fs';
import { z } from 'zod';
import { sumBy } from '#shared/collections';
import { settingDifferences } from '#shared/configuration';
import { formatCount, formatList, formatMebibytes } from '#shared/format';
import type { Candidate } from '#shared/qualification/candidate';
import { InputError, messageOf } from '../../errors.ts';
import { listMembers, type Member, unpack } from '../../exchange/inspect/zip.ts';
import { fingerprint, sha256 } from '../../hash.ts';
import { shippedPath } from '../../paths.ts';
import { builtInSuiteNames, loadSuite } from '../../suites/load-suite.ts';
import { type Files, MANIFEST, readJson, recompute, scorecardFile } from './contents.ts';

const MOST_BYTES = 512 * 2 ** 20;
const MOST_FILE_BYTES = 64 * 2 ** 20;
const MOST_FILES = 200_000;

export interface Verification {
  isSound: boolean;
  files: number;
  /** Of the manifest. Whoever has this from the packet's maker knows that the manifest was not rewritten too. */
  digest: string;
  problems: { path: string; problem: string }[];
  notes: string[];
  /** Recomputed. Empty where the files do not match the manifest. */
  candidates: Candidate[];
}

/** Needs no model, sandbox or database, and writes nothing to disk. */
export function verifyPacket(path: string): Verification {
  const files = readArchive(path);
  const manifest = files.get(MANIFEST);
  files.delete(MANIFEST);
  const result = { files: files.size, digest: sha256(manifest ?? ''), notes: [], candidates: [] };
  const problems = manifest ? compare(files, manifest.toString()) : [{ path: MANIFEST, problem: 'is missing' }];
  if (problems.length > 0) return { ...result, isSound: false, problems };

  const { suites, candidates } = recompute(files);
  for (const [folder, candidate] of candidates) {
    const file = `${folder}/scorecard.json`;
    const differences = settingDifferences(readJson(files, file, z.unknown()), scorecardFile(candidate));
    const fields = formatList(differences.slice(0, 5).map(({ setting }) => setting));
    if (differences.length > 0) problems.push({ path: file, problem: `is not what the traces give, in ${fields}` });
  }
  const notes = suites
    .filter((suite) => {
      const own = builtInSuiteNames().includes(suite.name) && loadSuite(suite.name, shippedPath()).suite;
      return fingerprint(own) !== fingerprint(suite);
    })
    .map(({ name }) => `The packet's ${name} differs from the one in this version of Bakeoff.`);
  return { ...result, isSound: problems.length === 0, problems, notes, candidates: [...candidates.values()] };
}

function compare(files: Files, manifest: string): Verification['problems'] {
  const lines = manifest.split(/\r?\n/).filter(Boolean);
  const entries = lines.map((line) => /^([\da-f]{64}) [ *](.+)$/.exec(line));
  if (entries.includes(null)) return [{ path: MANIFEST, problem: `is damaged at line ${entries.indexOf(null) + 1}` }];
  const listed = new Map(entries.map((entry) => [entry?.[2] ?? '', entry?.[1]]));
  return [...new Set([...listed.keys(), ...files.keys()])].flatMap((path) => {
    const content = files.get(path);
    if (!content) return { path, problem: 'is missing' };
    if (!listed.has(path)) return { path, problem: 'was added' };
    return sha256(content) === listed.get(path) ? [] : { path, problem: 'was changed' };
  });
}

function readArchive(path: string): Files {
  let file: number | undefined;
  try {
    const opened = (file = openSync(path, 'r'));
    const members = [...listMembers(opened, fstatSync(opened).size).values()].filter(({ name }) => !name.endsWith('/'));
    refuseIfLarge(members);
    // A packet that was unpacked and zipped again may have gained a folder around it.
    const [wrapper = ''] = /^[^/]+\//.exec(members[0]?.name ?? '') ?? [];
    const start = members.every(({ name }) => name.startsWith(wrapper)) ? wrapper.length : 0;
    return new Map(members.map((member) => [member.name.slice(start), contentOf(opened, member)]));
  } catch (error) {
    throw new InputError(`${path} cannot be read as a packet, which is a ZIP file: ${messageOf(error)}.`);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

/** A member that will not unpack gets content that cannot match, so that it is named as changed. */
function contentOf(file: number, member: Member): Buffer {
  try {
    return unpack(file, member);
  } catch (error) {
    return Buffer.from(messageOf(error));
  }
}

function refuseIfLarge(members: readonly Member[]): void {
  const sizeOf = ({ size, packedSize }: Member): number => Math.max(size, packedSize);
  const limit = (bytes: number): string => `over the limit of ${formatMebibytes(bytes / 2 ** 20)}`;
  const large = members.find((member) => sizeOf(member) > MOST_FILE_BYTES);
  if (large) throw new Error(`${large.name} unpacks to a size ${limit(MOST_FILE_BYTES)}`);
  if (sumBy(members, sizeOf) > MOST_BYTES) throw new Error(`it unpacks to a size ${limit(MOST_BYTES)}`);
  if (members.length > MOST_FILES) throw new Error(`it has more than ${formatCount(MOST_FILES)} files`);
}
