import { useMutation, useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { formatMebibytes } from '#shared/format';
import { api } from '../api.ts';
import { Button } from '../common/button.tsx';
import { Dialog, DialogActions } from '../common/dialog.tsx';
import { Field, TextInput } from '../common/fields.tsx';
import { Meter } from '../common/meter.tsx';
import { ErrorNotice, Notice } from '../common/notice.tsx';

export function DownloadDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [reference, setReference] = useState<string>();
  const [token, setToken] = useState<string>();
  const find = useMutation(api.models.quantisations.mutationOptions());
  const download = useMutation(api.models.download.mutationOptions({ onSuccess: onClose }));
  const listing = find.data;
  return (
    <Dialog title="Download from Hugging Face" onClose={onClose}>
      <form
        className="space-y-3"
        onSubmit={(event) => {
          event.preventDefault();
          if (reference) find.mutate({ reference, token });
        }}
      >
        <Field label="Repository">
          <TextInput required placeholder="OWNER/NAME" value={reference} onChange={setReference} />
        </Field>
        <Field label="Token" hint="For a gated or private repository, unless HF_TOKEN is set. It is not stored.">
          <TextInput type="password" autoComplete="off" value={token} onChange={setToken} />
        </Field>
        <DialogActions>
          <Button type="submit" variant="primary" disabled={find.isPending}>
            List its quantisations
          </Button>
        </DialogActions>
      </form>
      <ErrorNotice error={find.error ?? download.error} />
      {listing?.quantisations.length === 0 && <Notice>{listing.repository} has no GGUF model.</Notice>}
      <ul className="card divide-y empty:hidden">
        {listing?.quantisations.map(({ name, bytes }) => (
          <li key={name} className="flex items-center gap-3 py-1 pr-1 pl-3">
            <span className="flex-1 truncate font-medium">{name}</span>
            <span className="text-right text-muted">{formatMebibytes(bytes / 2 ** 20)}</span>
            <Button
              variant="quiet"
              icon={Download}
              aria-label={`Download ${name}`}
              onClick={() => download.mutate({ reference: `${listing.repository}:${name}`, token })}
            />
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

export function DownloadStatus(): ReactNode {
  const { data: job } = useQuery(api.models.downloadStatus.queryOptions());
  const cancel = useMutation(api.models.cancelDownload.mutationOptions());
  if (!job?.progress) return null;
  const { reference, done, total } = job.progress;
  if (job.error) return <ErrorNotice error={{ message: `${reference}: ${job.error}` }} />;
  if (job.state === 'done') return <Notice>Downloaded {reference}. It matches its checksum.</Notice>;
  if (job.state === 'cancelled') return <Notice>Stopped {reference}. Download it again to resume.</Notice>;
  return (
    <div className="card flex items-center gap-4 p-3">
      <output className="min-w-0 flex-1 space-y-1.5">
        <div className="truncate">
          Downloading {reference}
          {total > 0 && `: ${formatMebibytes(done / 2 ** 20)} of ${formatMebibytes(total / 2 ** 20)}`}
        </div>
        <Meter label="Download" value={done} max={total} />
      </output>
      <Button onClick={() => cancel.mutate()}>Stop</Button>
    </div>
  );
}
