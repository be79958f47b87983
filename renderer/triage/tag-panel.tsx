import clsx from 'clsx';
import { type ReactNode, useState } from 'react';
import { formatDate } from '#shared/format';
import { acceptedTag, ownerSchema, type Tag } from '#shared/triage';
import { Button } from '../common/button.tsx';
import { Kbd } from '../common/kbd.tsx';
import { LongText } from '../common/long-text.tsx';
import { useKeys } from '../common/use-keys.ts';
import type { ShownTrial } from '../trace/use-trial.ts';
import { NoteDialog } from './note-dialog.tsx';
import { OWNER_KEYS, OwnerMark } from './owner-mark.tsx';

const describe = (tag: Tag | null): string => (tag ? [tag.owner, tag.kind].filter(Boolean).join(' · ') : 'no tag');

interface Props {
  trial: ShownTrial;
  /** Null takes the tag off. */
  onTag: (tag: Tag | null) => void;
  /** Takes the suggestion, if there is one. */
  onAccept: () => void;
  onUndo: () => void;
  children?: ReactNode;
}

/** The suggestion, the tag and the keys that set it. */
export function TagPanel({ trial: { suggestion, tag, tags }, onTag, onAccept, onUndo, children }: Props): ReactNode {
  const [isNoting, setNoting] = useState(false);
  const owners = ownerSchema.options.map((owner) => ({
    owner,
    choose: () => onTag({ owner, kind: null, note: null }),
  }));
  useKeys({
    ...Object.fromEntries(owners.map(({ owner, choose }) => [OWNER_KEYS[owner], choose])),
    a: onAccept,
    n: () => setNoting(true),
    u: onUndo,
    Backspace: () => onTag(null),
    Delete: () => onTag(null),
  });
  return (
    <section aria-label="Tag" className="shrink-0 space-y-2 border-t bg-page p-3">
      <div className="max-h-[30vh] space-y-2 overflow-auto empty:hidden">
        {suggestion && (
          <div>
            <div className="flex items-center gap-2 font-medium">
              <OwnerMark suggested={suggestion.owner} />
              <span className="flex-1">Suggested: {suggestion.owner}</span>
              <button type="button" className="link text-xs" onClick={onAccept}>
                Accept <Kbd>a</Kbd>
              </button>
            </div>
            <p className="verbatim text-muted">{suggestion.reason}</p>
          </div>
        )}
        {tag && (
          <div>
            <div className="flex items-center gap-2 font-medium">
              <OwnerMark tagged={tag.owner} /> Tagged {describe(tag)}
            </div>
            {tag.note && <LongText first={300} text={tag.note} />}
          </div>
        )}
        {tags.length > 1 && (
          <details className="text-xs text-muted">
            <summary>Earlier tags</summary>
            {tags.slice(1).map((entry) => (
              <p key={entry.uid} className="verbatim">
                {formatDate(entry.at)}: {describe(entry.tag)}
                {entry.tag?.note && `, ${entry.tag.note}`}
              </p>
            ))}
          </details>
        )}
      </div>
      <div className="flex gap-1.5">
        {owners.map(({ owner, choose }) => (
          <Button
            key={owner}
            aria-pressed={tag?.owner === owner}
            className={clsx('flex-1 px-1!', tag?.owner === owner && 'border-accent')}
            onClick={choose}
          >
            <span className="capitalize">{owner}</span> <Kbd>{OWNER_KEYS[owner]}</Kbd>
          </Button>
        ))}
      </div>
      <div className="flex flex-wrap gap-x-3 gap-y-1 text-xs text-muted">
        <button type="button" className="hover:text-ink" onClick={() => setNoting(true)}>
          <Kbd>n</Kbd> Kind and note
        </button>
        <button type="button" className="hover:text-ink" onClick={onUndo}>
          <Kbd>u</Kbd> Undo
        </button>
        {children}
      </div>
      {isNoting && (
        <NoteDialog
          initial={tag ?? (suggestion && acceptedTag(suggestion))}
          onSave={onTag}
          onClose={() => setNoting(false)}
        />
      )}
    </section>
  );
}
