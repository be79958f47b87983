import { useMutation, useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { formatMebibytes } from '#shared/format';
import type { ProgramName } from '#shared/settings';
import { api, queryClient, STILL } from '../api.ts';
import { Button } from '../common/button.tsx';
import { Meter } from '../common/meter.tsx';
import { ErrorNotice, Prose } from '../common/notice.tsx';
import { OutcomeMark } from '../common/outcome.tsx';

export function ProgramStatus({ program }: { program: ProgramName }): ReactNode {
  const { data: check } = useQuery(api.machine.program.queryOptions(program, STILL));
  const { data: job } = useQuery(api.machine.installStatus.queryOptions(program));
  const install = useMutation(api.machine.install.mutationOptions());
  const cancel = useMutation(api.machine.cancelInstall.mutationOptions());
  const isInstalled = job?.state === 'done';
  useEffect(() => {
    if (isInstalled) void queryClient.invalidateQueries(api.machine.pathFilter());
  }, [isInstalled]);

  const isRunning = job?.state === 'running';
  const bytes = job?.progress?.bytes;
  return (
    <div className="space-y-2 p-4">
      <div className="flex items-center gap-4">
        <div className="min-w-0 flex-1">
          <h2 className="font-semibold">{program}</h2>
          <p className="verbatim text-muted">
            <Prose text={check?.found ?? 'Checking…'} />
          </p>
        </div>
        {check?.status === 'ok' && <OutcomeMark outcome="pass">Ready</OutcomeMark>}
        {isRunning && <Button onClick={() => cancel.mutate(program)}>Cancel</Button>}
        {!isRunning && check && check.status !== 'ok' && (
          <Button icon={Download} onClick={() => install.mutate(program)}>
            Install {program}
          </Button>
        )}
      </div>
      {isRunning && (
        <output className="block space-y-1 text-xs text-muted">
          {bytes && <Meter label="Download" value={bytes.done} max={bytes.total} />}
          {job.progress?.step ?? 'Starting'}
          {bytes && `: ${formatMebibytes(bytes.done / 2 ** 20)} of ${formatMebibytes(bytes.total / 2 ** 20)}`}
        </output>
      )}
      <ErrorNotice error={job?.error ? { message: job.error } : install.error} />
    </div>
  );
}
