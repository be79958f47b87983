import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Bakeoff } from '#shared/bakeoff';
import { EXPORT_FORMATS, exportFormats } from '#shared/export-formats';
import { api } from '../api.ts';
import { Button } from '../common/button.tsx';
import { Dialog } from '../common/dialog.tsx';
import { downloadFrom } from '../common/download.ts';
import { ErrorNotice } from '../common/notice.tsx';
import { transferUrl } from './dropped.ts';

export function ExportDialog({ bakeoff: { id, name }, onClose }: { bakeoff: Bakeoff; onClose: () => void }): ReactNode {
  const save = useMutation(
    api.exchange.export.mutationOptions({
      onSuccess({ transfer, extension }) {
        downloadFrom(name, extension, transferUrl(transfer));
        onClose();
      },
    }),
  );
  return (
    <Dialog title="Export this bakeoff" onClose={onClose}>
      <p className="text-muted">
        Each holds every prompt and reply. A bundle also has this machine's paths and addresses.
      </p>
      {exportFormats.map((format) => (
        <div key={format} className="flex items-center gap-3">
          <Button className="w-28" disabled={save.isPending} onClick={() => save.mutate({ id, format })}>
            {save.isPending && save.variables.format === format ? 'Writing…' : EXPORT_FORMATS[format].label}
          </Button>
          {EXPORT_FORMATS[format].about}
        </div>
      ))}
      <ErrorNotice error={save.error} />
    </Dialog>
  );
}
