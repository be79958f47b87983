import type { Contestant } from '#shared/bakeoff';
import { codeOf } from '../errors.ts';
import { listContestants } from '../store/contestants.ts';
import { saveSignature, signedTrials, unsignedTrials } from '../store/signatures.ts';
import type { Store } from '../store/store.ts';
import { areSuggestionsStale, replaceSuggestions } from '../store/suggestions.ts';
import { readTrial } from '../store/trial-queries.ts';
import { suggestionsFor } from './rules.ts';

const SIGNED_AT_ONCE = 1000;

/** Brings a bakeoff's suggestions and search up to date with its trials. It costs nothing where they already are. */
export function refreshSuggestions(store: Store, bakeoffId: string): void {
  try {
    if (areSuggestionsStale(store, bakeoffId)) remake(store, bakeoffId);
  } catch (error) {
    // Suggestions can wait for space. Reading the trials should not.
    if (codeOf(error) !== 'SQLITE_FULL') throw error;
  }
}

function remake(store: Store, bakeoffId: string): void {
  const unsigned = listContestants(store, bakeoffId).flatMap(({ id }) => unsignedTrials(store, id));
  while (unsigned.length > 0) {
    store.write(() => {
      for (const id of unsigned.splice(-SIGNED_AT_ONCE)) {
        const trial = readTrial(store, id);
        saveSignature(store, id, trial.verdict ?? trial, trial.trace);
      }
    });
  }
  store.write(() => {
    const trials = listContestants(store, bakeoffId).flatMap((contestant) => {
      const model = modelOf(contestant);
      return signedTrials(store, contestant.id).map((trial) => Object.assign(trial, { model }));
    });
    replaceSuggestions(store, bakeoffId, suggestionsFor(trials));
  });
}

/** Its weights, or the name of the model where those cannot be verified. */
function modelOf({ name, entry, configuration }: Contestant): string {
  return configuration?.sha256 ?? configuration?.model ?? entry?.model ?? name;
}
