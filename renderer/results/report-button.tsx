import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Bakeoff } from '#shared/bakeoff';
import { REPORT_FORMATS, type ReportFormat, reportFormatSchema } from '#shared/results/report-formats';
import { client } from '../api.ts';
import { Button } from '../common/button.tsx';
import { Dialog } from '../common/dialog.tsx';
import { download } from '../common/download.ts';
import { FormatChoice } from '../common/format-choice.tsx';

export function ReportButton({
  bakeoff: { id, name },
  formats = reportFormatSchema.options,
}: {
  bakeoff: Bakeoff;
  formats?: ReportFormat[];
}): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const save = useMutation({
    mutationFn: async (format: ReportFormat) =>
      download(name, REPORT_FORMATS[format].extension, await client.results.report.query({ id, format })),
    onSuccess: () => setOpen(false),
  });
  return (
    <>
      <Button variant="quiet" icon={Download} onClick={() => setOpen(true)}>
        Save a report
      </Button>
      {isOpen && (
        <Dialog title="Save a report" onClose={() => setOpen(false)}>
          <p className="text-muted">
            Each states the method, the hardware and every configuration, and holds no key or home-folder path.
          </p>
          <FormatChoice formats={formats} described={REPORT_FORMATS} saving={save} onChoose={save.mutate} />
        </Dialog>
      )}
    </>
  );
}
