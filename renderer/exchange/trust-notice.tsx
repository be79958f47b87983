import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Bakeoff } from '#shared/bakeoff';
import { api, STILL } from '../api.ts';
import { Button } from '../common/button.tsx';
import { Dialog, DialogActions } from '../common/dialog.tsx';
import { Facts } from '../common/facts.tsx';
import { ErrorNotice, Notice } from '../common/notice.tsx';

export function TrustNotice({ bakeoff: { id, trust } }: { bakeoff: Bakeoff }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (trust !== 'unconfirmed') return null;
  return (
    <>
      <Notice className="mx-6 mb-2">
        This came in a bundle. You can read and tag it, but it runs nothing here until you allow it.{' '}
        <button type="button" className="link underline" onClick={() => setOpen(true)}>
          Review
        </button>
      </Notice>
      {isOpen && <ReviewDialog id={id} onClose={() => setOpen(false)} />}
    </>
  );
}

function ReviewDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  // It must not change under the reader's eyes.
  const { data, error } = useQuery(
    api.exchange.disclosure.queryOptions({ id }, { ...STILL, gcTime: 0, staleTime: Infinity }),
  );
  const confirm = useMutation(api.exchange.confirm.mutationOptions({ onSuccess: onClose }));
  return (
    <Dialog title="Allow this bakeoff on this machine?" onClose={onClose}>
      <p className="text-muted">
        Resuming, rescoring or asking a contestant again would do the following, with your rights.
      </p>
      {data?.parts.map(({ subject, facts }) => (
        <div key={subject} className="space-y-1">
          <h3 className="verbatim font-semibold">{subject}</h3>
          <Facts facts={facts} />
        </div>
      ))}
      <ErrorNotice error={error ?? confirm.error} />
      <DialogActions>
        <Button onClick={onClose}>Not now</Button>
        <Button variant="primary" disabled={!data} onClick={() => data && confirm.mutate({ id, digest: data.digest })}>
          Allow
        </Button>
      </DialogActions>
    </Dialog>
  );
}
