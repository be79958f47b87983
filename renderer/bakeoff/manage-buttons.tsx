import { useMutation } from '@tanstack/react-query';
import { Copy, Download, Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { type Bakeoff, completion } from '#shared/bakeoff';
import { plural } from '#shared/format';
import { api } from '../api.ts';
import { bakeoffHref } from '../common/addresses.ts';
import { Button } from '../common/button.tsx';
import { Dialog, DialogActions } from '../common/dialog.tsx';
import { Field, TextInput } from '../common/fields.tsx';
import { ErrorNotice } from '../common/notice.tsx';
import { ExportDialog } from '../exchange/export-dialog.tsx';

interface DialogProps {
  bakeoff: Bakeoff;
  onClose: () => void;
}

export function ManageButtons({ bakeoff }: { bakeoff: Bakeoff }): ReactNode {
  const [, navigate] = useLocation();
  const [dialog, setDialog] = useState<'rename' | 'export' | 'delete' | null>(null);
  const duplicate = useMutation(
    api.bakeoffs.duplicate.mutationOptions({ onSuccess: (id) => navigate(bakeoffHref(id)) }),
  );
  const close = (): void => setDialog(null);
  return (
    <div className="flex items-center">
      <ErrorNotice error={duplicate.error} />
      <Button variant="quiet" icon={Pencil} aria-label="Rename" title="Rename" onClick={() => setDialog('rename')} />
      <Button variant="quiet" icon={Download} aria-label="Export" title="Export" onClick={() => setDialog('export')} />
      {bakeoff.contestants.some(({ entry }) => entry) && (
        <Button
          variant="quiet"
          icon={Copy}
          aria-label="Duplicate"
          title="Duplicate, without its trials"
          onClick={() => duplicate.mutate({ id: bakeoff.id })}
        />
      )}
      <Button
        variant="quiet"
        icon={Trash2}
        aria-label="Delete"
        title="Delete"
        disabled={bakeoff.state === 'running'}
        onClick={() => setDialog('delete')}
      />
      {dialog === 'rename' && <RenameDialog bakeoff={bakeoff} onClose={close} />}
      {dialog === 'export' && <ExportDialog bakeoff={bakeoff} onClose={close} />}
      {dialog === 'delete' && <DeleteDialog bakeoff={bakeoff} onClose={close} />}
    </div>
  );
}

function RenameDialog({ bakeoff, onClose }: DialogProps): ReactNode {
  const [name, setName] = useState(bakeoff.name);
  const rename = useMutation(api.bakeoffs.rename.mutationOptions({ onSuccess: onClose }));
  return (
    <Dialog title="Rename this bakeoff" onClose={onClose}>
      <form
        className="flex items-end gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          rename.mutate({ id: bakeoff.id, name });
        }}
      >
        <Field label="Name" className="flex-1">
          <TextInput value={name} onChange={(typed = '') => setName(typed)} />
        </Field>
        <Button type="submit" variant="primary">
          Save
        </Button>
      </form>
      <ErrorNotice error={rename.error} />
    </Dialog>
  );
}

function DeleteDialog({ bakeoff, onClose }: DialogProps): ReactNode {
  const [, navigate] = useLocation();
  const remove = useMutation(api.bakeoffs.delete.mutationOptions({ onSuccess: () => navigate('/') }));
  return (
    <Dialog title="Delete this bakeoff?" onClose={onClose}>
      <p className="verbatim">
        “{bakeoff.name}” and its {plural(completion(bakeoff).done, 'trial')}, with their traces and tags, will be gone
        for good.
      </p>
      <ErrorNotice error={remove.error} />
      <DialogActions>
        <Button onClick={onClose}>Keep it</Button>
        <Button
          icon={Trash2}
          className="text-fail"
          disabled={remove.isPending}
          onClick={() => remove.mutate({ id: bakeoff.id })}
        >
          Delete for good
        </Button>
      </DialogActions>
    </Dialog>
  );
}
