import { existsSync, readFileSync, statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { Bakeoff } from '#shared/bakeoff';
import { tryParseJson } from '#shared/json';
import { type SelfCheck, selfCheckSchema } from '#shared/self-check';
import { fingerprint } from '../hash.ts';
import { shippedPath } from '../paths.ts';
import { findSelfCheck, recordSelfCheck } from '../store/self-checks.ts';
import type { Store } from '../store/store.ts';
import { readSuite } from '../store/suites.ts';

/** Every build writes this file afresh. It is read at load, since a later build may remove it. */
const BUILD = [import.meta.url, statSync(fileURLToPath(import.meta.url)).mtimeMs];

/** The build checks itself once, so that a new data folder need not. */
export const BUILD_RESULT = 'dist/self-check.json';

function resultOfBuild(key: string): SelfCheck | null {
  const path = shippedPath(BUILD_RESULT);
  const check = existsSync(path) ? selfCheckSchema.safeParse(tryParseJson(readFileSync(path, 'utf8'))).data : null;
  return check?.key === key && check.failures.length === 0 ? check : null;
}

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
 * Gives the bakeoff an earlier clean result for the same build, Node and sandbox, or else a new one if
 * `mayRun`. A recorded failure stays, since trials were made under it.
 */
export async function noteSelfCheck(store: Store, bakeoff: Bakeoff, mayRun: boolean): Promise<SelfCheck | null> {
  if (bakeoff.selfCheck?.failures.length) return bakeoff.selfCheck;
  const wantsSandbox = bakeoff.suites.some(
    ({ id }) => (readSuite(store, id)?.suite.kind ?? 'tool-call') !== 'tool-call',
  );
  const key = keyOf(wantsSandbox ? await describeSandbox() : null);
  const known = resultOfBuild(key) ?? findSelfCheck(store, key);
  const check = known ?? (mayRun ? await runSelfCheck(wantsSandbox) : null);
  if (check) recordSelfCheck(store, bakeoff.id, check);
  return check;
}
