import { InputError } from '#engine/errors';
import { validate } from '#engine/files/validate';
import { readBakeoff } from '#engine/store/bakeoffs';
import type { Store } from '#engine/store/store';
import { saveTags, undoTags } from '#engine/store/tags';
import { readTrialWithoutTrace } from '#engine/store/trial-queries';
import { refreshSuggestions } from '#engine/triage/refresh';
import { plural } from '#shared/format';
import { acceptedTag, type Tag, tagSchema } from '#shared/triage';
import { print } from './output.ts';
import { withStore } from './with-store.ts';

interface Options {
  owner?: string;
  kind?: string;
  note?: string;
  accept?: boolean;
  clear?: boolean;
  undo?: string | true;
}

export function tag(trials: string[], options: Options): Promise<void> {
  const { owner, kind, note, accept, clear, undo } = options;
  if ([owner, accept, clear, undo].filter((each) => each !== undefined).length !== 1) {
    throw new InputError('Give one of --owner model|harness|mixed, --accept, --clear and --undo.');
  }
  if ((undo === undefined) === (trials.length === 0)) {
    throw new InputError(undo ? '--undo takes no trials.' : 'Name the trials to tag. `bakeoff trials` shows the ids.');
  }
  const odd = trials.find((id) => !/^\d{1,15}$/.test(id));
  if (odd !== undefined) throw new InputError(`"${odd}" is not a trial's id. \`bakeoff trials\` shows the ids.`);
  const ids = new Set(trials.map(Number));
  return withStore((store) => {
    if (undo) {
      const undone = undoTags(store, readBakeoff(store, undo === true ? 'latest' : undo).id);
      return print(
        undone.length > 0 ? `Undid the last tags of ${plural(undone.length, 'trial')}.` : 'There is nothing to undo.',
      );
    }
    const tagOf = (id: number): Tag | null => {
      const base = accept ? suggestedTag(store, id) : { owner };
      return clear ? null : validate(tagSchema, { ...base, ...(kind && { kind }), note }, () => 'option');
    };
    saveTags(store, new Map([...ids].map((id) => [id, tagOf(id)])));
    const count = plural(ids.size, 'trial');
    return print(clear ? `Took the tag off ${count}.` : `Tagged ${count} ${owner ?? 'as suggested'}.`);
  });
}

function suggestedTag(store: Store, id: number): Tag {
  refreshSuggestions(store, readTrialWithoutTrace(store, id).bakeoff);
  const { suggestion } = readTrialWithoutTrace(store, id);
  if (suggestion) return acceptedTag(suggestion);
  throw new InputError(`Trial ${id} has no suggestion to accept, so nothing was tagged.`);
}
