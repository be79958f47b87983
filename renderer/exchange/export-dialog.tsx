import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Bakeoff } from '#shared/bakeoff';
import { EXPORT_FORMATS, exportFormats } from '#shared/export-formats';
import { api } from '../api.ts';
import { Dialog } from '../common/dialog.tsx';
import { downloadFrom } from '../common/download.ts';
import { FormatChoice } from '../common/format-choice.tsx';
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
      <FormatChoice
        formats={exportFormats}
        described={EXPORT_FORMATS}
        saving={save}
        onChoose={(format) => save.mutate({ id, format })}
      />
    </Dialog>
  );
}
