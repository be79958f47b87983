import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Bakeoff } from '#shared/bakeoff';
import { groupBy } from '#shared/collections';
import { formatCount, plural } from '#shared/format';
import { acceptedTag, ownerSchema, type Tag } from '#shared/triage';
import type { QueueRow } from '#shared/trial';
import { useAddress } from '../common/addresses.ts';
import { Kbd } from '../common/kbd.tsx';
import { useKeys } from '../common/use-keys.ts';
import { TrialPanel } from '../trace/trial-panel.tsx';
import { prefetchTrial } from '../trace/use-trial.ts';
import { OWNER_KEYS } from './owner-mark.tsx';
import { QueueList } from './queue-list.tsx';
import { TagPanel } from './tag-panel.tsx';
import type { Queue } from './use-queue.ts';
import type { Tagger } from './use-tagging.ts';

interface Props {
  bakeoff: Bakeoff;
  queue: Queue;

  tagger: Tagger;
}

const suggestedTag = ({ suggested: owner, rule }: QueueRow): Tag | undefined =>
  owner && rule ? acceptedTag({ owner, rule }) : undefined;

export function QueueView({ bakeoff, queue, tagger }: Props): ReactNode {
  const { params, update } = useAddress();
  const { rows, groups, ownerOf, isOutdated } = queue;
  const [lastTag, setLastTag] = useState<Tag>();
  const asked = Number(params.get('trial')) || undefined;
  const id = asked ?? (rows.find((each) => !ownerOf(each)) ?? rows[0])?.id;
  const index = rows.findIndex((each) => each.id === id);
  const row = rows[index];
  const group = row && groups.find((each) => each.rows.includes(row));

  // A trial can leave the queue while it is shown, as when its key is fixed. Moving on then starts from where it was.
  const lastIndex = useRef(0);
  const after = (): number => (row ? index + 1 : lastIndex.current);
  const select = (next: QueueRow | undefined): void => next && update({ trial: next.id, step: undefined });
  const nextUntagged = (skip: ReadonlySet<QueueRow> = new Set()): QueueRow | undefined => {
    const isLeft = (each: QueueRow): boolean => each !== row && !skip.has(each) && !ownerOf(each);
    const start = after();
    return rows.find((each, at) => at >= start && isLeft(each)) ?? rows.find(isLeft);
  };
  const arrive = useEffectEvent(() => {
    if (!asked && !isOutdated) select(row);
    if (row) lastIndex.current = index;
    for (const near of [nextUntagged(), rows[index + 1], rows[index + 2]]) if (near) prefetchTrial(bakeoff.id, near.id);
  });
  useEffect(() => arrive(), [asked, index, isOutdated]);

  /** `tagOf` gives undefined for a trial that it has nothing to say about. */
  const tagAll = (chosen: readonly QueueRow[], tagOf: (row: QueueRow) => Tag | undefined): void => {
    const tagged = chosen.filter(tagOf);
    if (tagged.length === 0) return;
    const alike = [...groupBy(tagged, (each) => JSON.stringify(tagOf(each))).values()];
    tagger.tag(
      alike.map((members) => ({
        trials: members.map((each) => each.id),
        tag: (members[0] && tagOf(members[0])) ?? null,
      })),
    );
    select(nextUntagged(new Set(tagged)));
  };
  const tagOne = (tag: Tag | null | undefined): void => {
    if (id === undefined || tag === undefined) return;
    tagger.tag([{ trials: [id], tag }]);
    if (!tag) return;
    setLastTag(tag);
    select(nextUntagged());
  };
  // Tags that were set one by one are spared, unless the whole group has one and is being thought over.
  const untagged = group?.rows.filter((each) => !ownerOf(each)) ?? [];
  const rest = untagged.length > 0 ? untagged : (group?.rows ?? []);

  const [next, previous] = [(): void => select(rows[after()]), (): void => select(rows[after() - (row ? 2 : 1)])];
  const turnGroup = (by: number): void => {
    const members = groups[(group ? groups.indexOf(group) : -1) + by]?.rows ?? [];
    select(members.find((each) => !ownerOf(each)) ?? members[0]);
  };
  useKeys({
    ...Object.fromEntries(
      ownerSchema.options.map((owner) => [
        OWNER_KEYS[owner].toUpperCase(),
        () => tagAll(rest, () => ({ owner, kind: null, note: null })),
      ]),
    ),
    A: () => tagAll(rest, suggestedTag),
    s: () => tagOne(lastTag),
    t: () => select(nextUntagged()),
    j: next,
    ArrowDown: next,
    k: previous,
    ArrowUp: previous,
    J: () => turnGroup(1),
    K: () => turnGroup(-1),
  });

  return (
    <>
      <QueueList
        bakeoff={bakeoff}
        queue={queue}

        group={group}
        row={row}
        onSelect={select}
        className={params.has('beside') ? 'max-2xl:hidden' : undefined}
      />
      {id !== undefined && (
        <TrialPanel
          bakeoff={bakeoff}
          id={id}
          footer={(trial) => (
            <TagPanel
              trial={trial}
              onTag={tagOne}
              onAccept={() => tagOne(row && suggestedTag(row))}
              onUndo={tagger.undo}
            >
              {rest.length > 1 && (
                <span title={`Shift with m, h, x or a tags ${plural(rest.length, 'trial')} of "${group?.label}"`}>
                  <Kbd>⇧</Kbd> All {formatCount(rest.length)}
                </span>
              )}
            </TagPanel>
          )}
        />
      )}
    </>
  );
}
