import { setImmediate as nextTurn } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { type Contestant, trialCount } from '#shared/bakeoff';
import { sumBy } from '#shared/collections';
import type { Suggestion } from '#shared/triage';
import { listContestants } from '../store/contestants.ts';
import { packMissing } from '../store/packed-trials.ts';
import { saveSignature, signedTrials, unsignedTrials } from '../store/signatures.ts';
import { ignoreFullDisk } from '../store/sqlite.ts';
import type { Store } from '../store/store.ts';
import { areSuggestionsStale, suggestionsOfCases, SuggestionWriter } from '../store/suggestions.ts';
import { listCases } from '../store/suites.ts';
import { readTrial } from '../store/trial-queries.ts';
import { Survey, type Witness } from './evidence.ts';
import { suggestionsFor } from './rules.ts';

const READ_AT_ONCE = 2000;
const SIGNED_AT_ONCE = 200;

/** Brings a bakeoff's suggestions and search up to date with its trials. It costs nothing where they already are. */
export function refreshSuggestions(store: Store, bakeoffId: string): void {
  try {
    Array.from(suggestionSteps(store, bakeoffId));
  } catch (error) {
    ignoreFullDisk(error);
  }
}

/** Does that and packs what is not packed, in steps between which a run or a request gets its turn. */
export async function catchUp(store: Store, bakeoffId: string): Promise<void> {
  try {
    await packMissing(store);
    for (const steps = suggestionSteps(store, bakeoffId); !steps.next().done;) await nextTurn();
  } catch (error) {
    ignoreFullDisk(error);
  }
}

/** Goes through the cases twice, a few at a time, so that memory and each hold on the write lock stay small. */
function* suggestionSteps(store: Store, bakeoffId: string): Generator<void> {
  if (!areSuggestionsStale(store, bakeoffId)) return;
  const writer = new SuggestionWriter(store, bakeoffId);
  const contestants = listContestants(store, bakeoffId);
  const models = new Map(contestants.map((contestant) => [contestant.id, modelOf(contestant)]));
  const witnesses = (caseIds: number[]): Witness[] => signedTrials(store, caseIds, models);
  const ids = listCases(store, bakeoffId).map(({ id }) => id);
  const size = Math.ceil((READ_AT_ONCE * ids.length) / Math.max(1, sumBy(contestants, trialCount)));
  const batches = Array.from({ length: Math.ceil(ids.length / size) }, (_unused, index) =>
    ids.slice(index * size, (index + 1) * size),
  );

  const survey = new Survey();
  for (const caseIds of batches) {
    yield* signingSteps(store, unsignedTrials(store, caseIds));
    survey.add(witnesses(caseIds));
    yield;
  }
  for (const caseIds of batches) {
    writer.save(changesBetween(suggestionsOfCases(store, caseIds), suggestionsFor(witnesses(caseIds), survey)));
    yield;
  }
  writer.finish();
}

function* signingSteps(store: Store, unsigned: number[]): Generator<void> {
  while (unsigned.length > 0) {
    store.write(() => {
      for (const id of unsigned.splice(-SIGNED_AT_ONCE)) {
        const trial = readTrial(store, id);
        saveSignature(store, id, trial.verdict ?? trial, trial.trace);
      }
    });
    yield;
  }
}

function changesBetween(old: Map<number, Suggestion>, next: Map<number, Suggestion>): [number, Suggestion | null][] {
  return [...new Set([...old.keys(), ...next.keys()])]
    .filter((id) => !isDeepStrictEqual(old.get(id), next.get(id)))
    .map((id) => [id, next.get(id) ?? null]);
}

/** Its weights, or the name of the model where those cannot be verified. */
function modelOf({ name, entry, configuration }: Contestant): string {
  return configuration?.sha256 ?? configuration?.model ?? entry?.model ?? name;
}
