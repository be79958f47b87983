import { useMutation, useQuery } from '@tanstack/react-query';
import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatDate, formatList, formatMebibytes } from '#shared/format';
import { api, STILL } from '../api.ts';
import { Badge } from '../common/badge.tsx';
import { Button } from '../common/button.tsx';
import { Section } from '../common/page.tsx';
import { WriteConfigButton } from '../llama-swap/write-config.tsx';
import { Ceiling } from './ceiling.tsx';

export function CalibrationsSection(): ReactNode {
  // Judging staleness asks the driver, which is too slow to do on every change.
  const { data: calibrations = [], refetch } = useQuery(
    api.calibration.list.queryOptions(undefined, { ...STILL, staleTime: 0, refetchInterval: 5000 }),
  );
  const forget = useMutation(api.calibration.forget.mutationOptions({ onSuccess: () => void refetch() }));
  if (calibrations.length === 0) return null;
  return (
    <Section
      title="Calibrations"
      hint="A new bakeoff takes its fair context from these, unless they are stale."
      actions={<WriteConfigButton />}
    >
      <div className="card">
        <table className="data-table table-fixed">
          <thead>
            <tr>
              <th>Model</th>
              <th className="w-52">Ceiling</th>
              <th className="w-40 text-right">Memory</th>
              <th className="w-40 text-right">Measured</th>
              <th className="w-14" aria-label="Actions" />
            </tr>
          </thead>
          <tbody>
            {calibrations.map((calibration) => {
              const { id, name, path, args, stale, loadOnly, usedMiB, budgetMiB, basis, measuredAt } = calibration;
              return (
                <tr key={id}>
                  <td>
                    <div className="flex items-center gap-2">
                      <span className="truncate font-medium" title={path}>
                        {name}
                      </span>
                      {loadOnly && <Badge>load only</Badge>}
                      {stale.length > 0 && <Badge tone="warning">stale: {formatList(stale)} changed</Badge>}
                    </div>
                    <div className="truncate text-xs text-muted">
                      {[args.join(' '), basis.hardware, `build ${basis.build}`].filter(Boolean).join(' · ')}
                    </div>
                  </td>
                  <td>
                    <Ceiling {...calibration} />
                  </td>
                  <td className="text-right">
                    {usedMiB !== null && `${formatMebibytes(usedMiB)} of ${formatMebibytes(budgetMiB)}`}
                  </td>
                  <td className="text-right text-muted normal-nums">{formatDate(measuredAt)}</td>
                  <td>
                    <Button
                      variant="quiet"
                      icon={Trash2}
                      aria-label={`Forget ${name}`}
                      onClick={() => forget.mutate(id)}
                    />
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
    </Section>
  );
}
