import { type ReactNode, useState } from 'react';
import { LONGEST_NOTE, ownerSchema, type Tag, tagKinds } from '#shared/triage';
import { Button } from '../common/button.tsx';
import { Dialog } from '../common/dialog.tsx';
import { Field, Select, TextInput } from '../common/fields.tsx';

interface Props {
  initial: Tag | null;
  onSave: (tag: Tag) => void;
  onClose: () => void;
}

export function NoteDialog({ initial, onSave, onClose }: Props): ReactNode {
  const [tag, setTag] = useState<Tag>(initial ?? { owner: 'model', kind: null, note: null });
  const save = (event: { preventDefault: () => void }): void => {
    event.preventDefault();
    onClose();
    onSave(tag);
  };
  // A closed list does not submit its form by itself.
  const onKeyDown = (event: { key: string; preventDefault: () => void }): void => {
    if (event.key === 'Enter') save(event);
  };
  return (
    <Dialog title="Tag with a kind and a note" onClose={onClose}>
      <form className="space-y-3" onSubmit={save}>
        <Field label="Note">
          <TextInput
            maxLength={LONGEST_NOTE}
            value={tag.note ?? undefined}
            onChange={(note) => setTag({ ...tag, note: note ?? null })}
          />
        </Field>
        <div className="flex items-end gap-3">
          <Field label="Owner" className="flex-1">
            <Select
              value={tag.owner}
              options={ownerSchema.options}
              onKeyDown={onKeyDown}
              onChange={(owner) => setTag({ ...tag, owner: owner ?? tag.owner })}
            />
          </Field>
          <Field label="Kind" className="flex-1">
            <Select
              none="None"
              value={tag.kind ?? undefined}
              options={tagKinds}
              onKeyDown={onKeyDown}
              onChange={(kind) => setTag({ ...tag, kind: kind ?? null })}
            />
          </Field>
          <Button type="submit" variant="primary">
            Save
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
