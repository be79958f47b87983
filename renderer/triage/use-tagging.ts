import { useMutation, useMutationState } from '@tanstack/react-query';
import { api, queryClient } from '../api.ts';
import { useAddress } from '../common/addresses.ts';
import { sendTags, sendUndo, type Tagging } from './outbox.ts';

export interface Tagger {
  tag: (tagging: Tagging) => void;
  /** Also goes back to the trial whose tag it was. */
  undo: () => void;
  /** Tags on their way to the database, oldest first, which the screen shows as made. */
  pending: Tagging;
  error: { message: string } | null;
}

const SAVING = ['saving tags'];

export function useTagging(bakeoff: string): Tagger {
  const { update } = useAddress();
  // A tag stays pending until the owners have been read again, but the next one does not wait for that.
  const onSettled = (): Promise<void> =>
    queryClient.refetchQueries({ ...api.triage.owners.pathFilter(), type: 'active' });
  const save = useMutation({ mutationKey: SAVING, mutationFn: sendTags, onSettled });
  const undo = useMutation({
    mutationFn: () => sendUndo(bakeoff),
    onSuccess: ([trial]) => trial && update({ trial, step: undefined }),
    onSettled,
  });
  const sent = useMutationState({
    filters: { mutationKey: SAVING, status: 'pending' },
    select: ({ state }) => state.variables as Tagging,
  });
  return {
    tag: save.mutate,
    undo: () => undo.mutate(),
    pending: sent.flat(),
    error: save.error ?? undo.error,
  };
}
