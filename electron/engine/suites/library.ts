import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { shorten } from '#shared/format';
import type { Case } from '#shared/suite';
import { InputError } from '../errors.ts';
import type { Store } from '../store/store.ts';
import { knownSources, type SuiteUse, usesOfName } from '../store/suite-uses.ts';
import { builtInSuiteNames, suiteFileOf } from './load-suite.ts';
import { copiesFolder, copyPathOf, openSuite } from './open-suite.ts';
import { builtInOutlines, type Outline, outlineOf } from './outline.ts';

export interface SuiteListing {
  source: string;
  origin: 'built-in' | 'copy' | 'used' | 'added';
  about: Outline | null;
  /** Why it does not load. */
  error: string | null;
}

/** Every suite that Bakeoff knows of. One that a bakeoff once ran is left out when its file has gone. */
export function listLibrary(store: Store): SuiteListing[] {
  const folders = existsSync(copiesFolder()) ? readdirSync(copiesFolder()) : [];
  const copies = folders.map((name) => join(copiesFolder(), name, 'suite.yaml')).filter(existsSync);
  const origins = new Map<string, SuiteListing['origin']>([
    ...builtInSuiteNames().map((name) => [name, 'built-in'] as const),
    ...copies.map((file) => [file, 'copy'] as const),
  ]);
  for (const { source, isUsed } of knownSources(store)) {
    if (origins.has(source) || (isUsed && !suiteFileOf(source))) continue;
    origins.set(source, copyPathOf(source) ? 'built-in' : isUsed ? 'used' : 'added');
  }
  const builtIn = builtInOutlines();
  return Array.from(origins, ([source, origin]) => {
    try {
      const about = builtIn.find(({ name }) => name === source) ?? outlineOf(openSuite(source).loaded.suite);
      return { source, origin, about, error: null };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { source, origin, about: null, error: error.message };
    }
  });
}

/** The bakeoffs that ran a suite, or the built-in one that it is a copy of. */
export function usesOf(store: Store, source: string): (SuiteUse & { isCurrent: boolean })[] {
  const open = openSuite(source);
  return usesOfName(store, open.loaded.suite.name)
    .filter((use) => use.source === source || copyPathOf(use.source) === source)
    .map((use) => ({ ...use, isCurrent: use.hash === open.hash }));
}

const searchable = new WeakMap<Case, string>();

/** The cases that hold every word of `search`, anywhere in them. */
export function findCases(source: string, search: string): Pick<Case, 'id' | 'prompt'>[] {
  const words = search.toLowerCase().match(/\S+/g) ?? [];
  const textOf = (each: Case): string => {
    const text = searchable.get(each) ?? JSON.stringify(Object.values(each)).toLowerCase();
    searchable.set(each, text);
    return text;
  };
  return openSuite(source)
    .loaded.suite.cases.filter((each) => words.every((word) => textOf(each).includes(word)))
    .map(({ id, prompt }) => ({ id, prompt: shorten(prompt, 120) }));
}
