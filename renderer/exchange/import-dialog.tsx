import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { plural } from '#shared/format';
import { describeGain, type ImportOptions, type ImportReport } from '#shared/imports';
import { listBriefly } from '#shared/statistics/wording';
import { bakeoffHref } from '../common/addresses.ts';
import { Button } from '../common/button.tsx';
import { Dialog, DialogActions } from '../common/dialog.tsx';
import { Field, NumberInput, TextInput } from '../common/fields.tsx';
import { Meter } from '../common/meter.tsx';
import { ErrorNotice, Notice, Prose } from '../common/notice.tsx';
import { PathInput } from '../common/path-input.tsx';
import type { DroppedFile } from './dropped.ts';
import { useImporting } from './use-importing.ts';

const EXTENSIONS = ['.eval', '.json', '.bakeoff', '.csv', '.tsv'];

export function ImportDialog({ files, onClose }: { files: DroppedFile[]; onClose: () => void }): ReactNode {
  const [, navigate] = useLocation();
  const [path, setPath] = useState<string>();
  const [options, setOptions] = useState<ImportOptions>({});
  const [report, setReport] = useState<ImportReport>();
  const { start, stop, progress, error } = useImporting((done) => {
    const [first, ...others] = done.bakeoffs;
    navigate(first && others.length === 0 ? bakeoffHref(first.id) : '/');
    if (done.notes.length > 0 || others.length > 0 || !first?.trials) setReport(done);
    else onClose();
  });
  if (report) return <ReportDialog report={report} onClose={onClose} />;
  const close = (): void => {
    stop();
    onClose();
  };
  const set = (changes: ImportOptions): void => setOptions({ ...options, ...changes });
  const dropped = [...new Set(files.map((each) => each.path.replace(/\/.*/, '/')))];
  return (
    <Dialog title="Import results" onClose={close}>
      <form
        className="space-y-3"
        onSubmit={(event) => {
          event.preventDefault();
          start(files.length > 0 ? files : (path?.trim() ?? ''), options);
        }}
      >
        {files.length > 0 ? (
          <p className="verbatim">
            {listBriefly(dropped)} <span className="text-muted">({plural(files.length, 'file')})</span>
          </p>
        ) : (
          <Field
            label="Path, on the machine that runs Bakeoff"
            hint="An Inspect AI log or a folder of them, a Harbor job's folder, a bundle, or a CSV file. You can also drop them on this window."
          >
            <PathInput extensions={EXTENSIONS} value={path} onChange={setPath} placeholder="~/" required />
          </Field>
        )}
        <fieldset className="grid grid-cols-[2fr_2fr_1fr] gap-2" aria-label="For logs">
          <Field label="Model, if a log does not name it">
            <TextInput value={options.model} onChange={(model) => set({ model })} placeholder="Its folder" />
          </Field>
          <Field label="Scorer">
            <TextInput value={options.scorer} onChange={(scorer) => set({ scorer })} placeholder="Each log's first" />
          </Field>
          <Field label="Full marks">
            <NumberInput
              value={options.fullMarks}
              onChange={(fullMarks) => set({ fullMarks })}
              placeholder="1"
              min={1}
            />
          </Field>
        </fieldset>
        <ErrorNotice error={error} />
        {progress && (
          <div className="space-y-1">
            <p className="truncate text-muted">{progress.doing}…</p>
            <Meter label="Import" value={progress.fraction} max={1} />
          </div>
        )}
        <DialogActions>
          <Button onClick={close}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={progress !== null}>
            Import
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}

function ReportDialog({ report, onClose }: { report: ImportReport; onClose: () => void }): ReactNode {
  return (
    <Dialog title="Import finished" onClose={onClose}>
      {report.bakeoffs.map((bakeoff) => (
        <p key={bakeoff.id} className="verbatim">
          {describeGain(bakeoff)}
        </p>
      ))}
      {report.notes.map((note) => (
        <Notice key={note}>
          <Prose text={note} />
        </Notice>
      ))}
      <DialogActions>
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      </DialogActions>
    </Dialog>
  );
}
