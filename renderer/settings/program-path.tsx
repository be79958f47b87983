import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { ProgramName } from '#shared/settings';
import { api, queryClient } from '../api.ts';
import { Button } from '../common/button.tsx';
import { ErrorNotice } from '../common/notice.tsx';
import { PathInput } from '../common/path-input.tsx';

export function ProgramPath({ program }: { program: ProgramName }): ReactNode {
  const { data: settings } = useQuery(api.machine.settings.queryOptions());
  const [draft, setDraft] = useState<string>();
  const save = useMutation(
    api.machine.saveSettings.mutationOptions({
      onSuccess: () => queryClient.invalidateQueries(api.machine.pathFilter()),
    }),
  );
  if (!settings) return null;
  const saved = settings.programs[program] ?? '';
  const path = draft ?? saved;
  const others = Object.entries(settings.programs).filter(([name]) => name !== program);
  return (
    <form
      className="space-y-2 px-4 pb-4"
      onSubmit={(event) => {
        event.preventDefault();
        save.mutate({ ...settings, programs: { ...Object.fromEntries(others), ...(path && { [program]: path }) } });
      }}
    >
      <div className="flex gap-2">
        <PathInput
          aria-label={`Path to your own ${program}`}
          placeholder="Path to your own build (optional)"
          className="flex-1"
          extensions={[program, `${program}.exe`]}
          value={path}
          onChange={(typed = '') => setDraft(typed)}
        />
        <Button type="submit" disabled={path === saved}>
          Save
        </Button>
      </div>
      <ErrorNotice error={save.error} />
    </form>
  );
}
