import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api, queryClient, STILL } from '../api.ts';
import { Button } from '../common/button.tsx';
import { Dialog, DialogActions } from '../common/dialog.tsx';
import { ErrorNotice, Notice } from '../common/notice.tsx';
import { FlipList } from './flip-list.tsx';

interface Revision {
  source: string;
  bakeoff: string;
}

/** For a bakeoff that ran another version of the suite. */
export function RescoreNotice({ name, ...revision }: Revision & { name: string }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <Notice tone="warning">
      “{name}” was scored by another version of this suite.{' '}
      <button type="button" className="link" onClick={() => setOpen(true)}>
        See what a rescore would change
      </button>
      {isOpen && <RescoreDialog revision={revision} onClose={() => setOpen(false)} />}
    </Notice>
  );
}

function RescoreDialog({ revision, onClose }: { revision: Revision; onClose: () => void }): ReactNode {
  const preview = useQuery(api.rescore.preview.queryOptions(revision, { ...STILL, gcTime: 0 }));
  const apply = useMutation(api.rescore.run.mutationOptions({ onSuccess: () => queryClient.invalidateQueries() }));
  return (
    <Dialog title="Rescore by this version" onClose={onClose}>
      <ErrorNotice error={apply.error ?? preview.error} />
      {preview.isPending && <p className="text-muted">Working out what would change…</p>}
      {preview.data && <FlipList report={preview.data} />}
      <DialogActions>
        <Button variant="primary" disabled={!preview.data || apply.isPending} onClick={() => apply.mutate(revision)}>
          Rescore
        </Button>
      </DialogActions>
    </Dialog>
  );
}
