import { useMutation, useMutationState } from '@tanstack/react-query';
import type { Tag } from '#shared/triage';
import { api, queryClient } from '../api.ts';
import { useAddress } from '../common/addresses.ts';

export type Tagging = { trials: number[]; tag: Tag | null }[];

export interface Tagger {
  tag: (tagging: Tagging) => void;
  /** Also goes back to the trial whose tag it was. */
  undo: () => void;
  /** Tags on their way to the database, oldest first, which the screen shows as made. */
  pending: Tagging;
  error: { message: string } | null;
}

/** Saves each tag at once. Tags and undos reach the engine in the order of their keys, however fast those come. */
export function useTagging(bakeoff: string): Tagger {
  const { update } = useAddress();
  const inOrder = {
    scope: { id: 'tags' },
    onSettled: () => queryClient.refetchQueries({ ...api.triage.owners.pathFilter(), type: 'active' }),
  };
  const save = useMutation(api.triage.tag.mutationOptions(inOrder));
  const undo = useMutation(
    api.triage.undo.mutationOptions({
      ...inOrder,
      onSuccess: ([trial]) => trial && update({ trial, step: undefined }),
    }),
  );
  const sent = useMutationState({
    filters: { mutationKey: api.triage.tag.mutationKey(), status: 'pending' },
    select: ({ state }) => state.variables as Tagging,
  });
  return {
    tag: save.mutate,
    undo: () => undo.mutate({ bakeoff }),
    pending: sent.flat(),
    error: save.error ?? undo.error,
  };
}
