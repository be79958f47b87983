import type { Tag } from '#shared/triage';
import { client } from '../api.ts';

/** What one key does, and one undo takes back. */
export type Tagging = { trials: number[]; tag: Tag | null }[];

let lastSent: Promise<unknown> = Promise.resolve();
let waiting: { taggings: Tagging[]; sent: Promise<void> } | null = null;

/** Tags and undos reach the engine in the order of their keys. */
function inTurn<Result>(send: () => Promise<Result>): Promise<Result> {
  const sent = lastSent.then(send, send);
  lastSent = sent;
  return sent;
}

/** Tags made while a request is out go together in the next, so that no backlog builds behind a fast typist. */
export function sendTags(tagging: Tagging): Promise<void> {
  const taggings: Tagging[] = [];
  waiting ??= {
    taggings,
    sent: inTurn(() => {
      if (waiting?.taggings === taggings) waiting = null;
      return client.triage.tag.mutate(taggings);
    }),
  };
  waiting.taggings.push(tagging);
  return waiting.sent;
}

export function sendUndo(bakeoff: string): Promise<number[]> {
  waiting = null;
  return inTurn(() => client.triage.undo.mutate({ bakeoff }));
}
