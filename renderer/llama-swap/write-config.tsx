import { skipToken, useMutation, useQuery } from '@tanstack/react-query';
import { FileDiff } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, STILL } from '../api.ts';
import { Button } from '../common/button.tsx';
import { Dialog, DialogActions } from '../common/dialog.tsx';
import { Checkbox } from '../common/fields.tsx';
import { ErrorNotice, Notice, Prose } from '../common/notice.tsx';
import { Patch } from '../common/patch.tsx';
import { ConfigPathForm } from './config-path-form.tsx';
import { useConfigPath } from './config-path.ts';

export function WriteConfigButton({ isStrict = false }: { isStrict?: boolean }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon={FileDiff} onClick={() => setOpen(true)}>
        Write a llama-swap config
      </Button>
      {isOpen && <WriteConfigDialog isStrict={isStrict} onClose={() => setOpen(false)} />}
    </>
  );
}

function WriteConfigDialog({ isStrict, onClose }: { isStrict: boolean; onClose: () => void }): ReactNode {
  const { path } = useConfigPath();
  const [isAtCeilings, setAtCeilings] = useState(false);
  const fair = isStrict ? 'strict' : 'fair';
  const rule = isAtCeilings ? 'ceiling' : fair;
  const { data, error, refetch } = useQuery(
    api.swap.propose.queryOptions(path ? { path, rule } : skipToken, { ...STILL, staleTime: 0 }),
  );
  const apply = useMutation(api.swap.write.mutationOptions({ onSettled: () => void refetch() }));
  const proposal = error ? undefined : data;
  return (
    <Dialog title="Write a llama-swap config" onClose={onClose}>
      <p className="text-muted">Name your own config or a new file. Nothing is written until you apply the change.</p>
      <ConfigPathForm action="Show the change" onSubmit={() => void refetch()} />
      <Checkbox checked={isAtCeilings} onChange={setAtCeilings}>
        Give each model its own ceiling, not the fair context
      </Checkbox>
      <ErrorNotice error={error ?? apply.error} />
      {proposal?.notes.map((note) => (
        <Notice key={note}>
          <Prose text={note} />
        </Notice>
      ))}
      {proposal?.diff && (
        <>
          <Patch label="The change" lines={proposal.diff.trimEnd().split('\n').slice(2)} />
          <DialogActions>
            <Button
              variant="primary"
              disabled={apply.isPending}
              onClick={() => apply.mutate({ path: proposal.path, rule, token: proposal.token })}
            >
              {proposal.isNew ? 'Write the file' : 'Apply, and keep a backup'}
            </Button>
          </DialogActions>
        </>
      )}
      {proposal?.diff === '' && (
        <output className="block break-words">
          {apply.isSuccess && apply.variables.path === proposal.path
            ? `Written.${apply.data ? ` The old file is ${apply.data}` : ''}`
            : 'There is nothing to change.'}
        </output>
      )}
    </Dialog>
  );
}
