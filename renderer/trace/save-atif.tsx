import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { client } from '../api.ts';
import { Button } from '../common/button.tsx';
import { download } from '../common/download.ts';

export function SaveAtif({ trial }: { trial: { id: number; case: string } }): ReactNode {
  const save = useMutation({
    mutationFn: async () =>
      download(`trial ${trial.id} ${trial.case}`, 'atif.json', await client.trials.atif.query({ id: trial.id })),
  });
  return (
    <Button
      variant="quiet"
      icon={Download}
      aria-label="Save as ATIF"
      title={save.error?.message ?? "Save as an ATIF trajectory, which Harbor's tools read"}
      className="h-6! text-xs"
      onClick={() => save.mutate()}
    >
      {save.isError ? 'Not saved' : 'ATIF'}
    </Button>
  );
}
