import { statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Bakeoff } from '#shared/bakeoff';
import type { SelfCheck } from '#shared/self-check';
import { fingerprint } from '../hash.ts';
import { findSelfCheck, recordSelfCheck } from '../store/self-checks.ts';
import type { Store } from '../store/store.ts';
import { readSuite } from '../store/suites.ts';

/** Every build writes this file afresh. It is read at load, since a later build may remove it. */
const BUILD = [import.meta.url, statSync(fileURLToPath(import.meta.url)).mtimeMs];

function keyOf(sandbox: string | null): string {
  return fingerprint([BUILD, process.version, sandbox]);
}

async function describeSandbox(): Promise<string | null> {
  const sandbox = await (await import('../trial/sandbox/find-sandbox.ts')).findSandbox();
  return 'missing' in sandbox ? null : sandbox.description;
}

/** Needs no model. Probes that need the sandbox run only where it is wanted and there is one. */
export async function runSelfCheck(wantsSandbox: boolean): Promise<SelfCheck> {
  const sandbox = wantsSandbox ? await describeSandbox() : null;
  const [{ PROBES }, { runProbes }] = await Promise.all([import('./probes.ts'), import('./run-probes.ts')]);
  const all = Object.entries(PROBES).flatMap(([family, probes]) =>
    Object.entries(probes).map(([name, probe]) => ({ ...probe, name: `${family}: ${name}` })),
  );
  const probes = all.filter(({ kind }) => sandbox !== null || !kind);
  const faults = await runProbes(probes);
  const failures = probes.flatMap(({ name }, index) => (faults[index] ? { probe: name, message: faults[index] } : []));
  return {
    key: keyOf(sandbox),
    node: process.versions.node,
    sandbox,
    passed: probes.length - failures.length,
    notRun: all.length - probes.length,
    failures,
  };
}

/**
 * Gives the bakeoff the clean result of an earlier one with the same build, Node and sandbox, or else a new one if
 * `mayRun`. A recorded failure stays, since trials were made under it.
 */
export async function noteSelfCheck(store: Store, bakeoff: Bakeoff, mayRun: boolean): Promise<SelfCheck | null> {
  if (bakeoff.selfCheck?.failures.length) return bakeoff.selfCheck;
  const wantsSandbox = bakeoff.suites.some(
    ({ id }) => (readSuite(store, id)?.suite.kind ?? 'tool-call') !== 'tool-call',
  );
  const known = findSelfCheck(store, keyOf(wantsSandbox ? await describeSandbox() : null));
  const check = known ?? (mayRun ? await runSelfCheck(wantsSandbox) : null);
  if (check) recordSelfCheck(store, bakeoff.id, check);
  return check;
}
