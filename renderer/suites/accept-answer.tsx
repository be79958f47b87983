import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { CheckCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { TrialRow } from '#shared/trial';
import { api, queryClient, STILL } from '../api.ts';
import { Button, LinkButton } from '../common/button.tsx';
import { Dialog, DialogActions } from '../common/dialog.tsx';
import { ErrorNotice, Notice } from '../common/notice.tsx';
import { Patch } from '../common/patch.tsx';
import { useKeys } from '../common/use-keys.ts';
import { suiteHref } from './address.ts';
import { FlipList } from './flip-list.tsx';

type Subject = Pick<TrialRow, 'id' | 'bakeoff' | 'case' | 'outcome'> & { task?: unknown };

/** Fixes a key from a failed trial. */
export function AcceptAnswer({ trial }: { trial: Subject }): ReactNode {
  const [opened, setOpened] = useState<Subject | null>(null);
  const canAccept = trial.outcome === 'fail' && trial.task !== null;
  useKeys(canAccept ? { e: () => setOpened(trial) } : {});
  return (
    <>
      {canAccept && (
        <Button icon={CheckCheck} hotkey="e" onClick={() => setOpened(trial)}>
          This answer is also right
        </Button>
      )}
      {opened && <AcceptDialog trial={opened} onClose={() => setOpened(null)} />}
    </>
  );
}

function focus(button: HTMLElement | null): void {
  button?.focus();
}

function AcceptDialog({ trial, onClose }: { trial: Subject; onClose: () => void }): ReactNode {
  const [option, setOption] = useState(0);
  const choice = { trial: trial.id, option };
  const offer = useQuery(
    api.rescore.offer.queryOptions(choice, { ...STILL, gcTime: 0, placeholderData: keepPreviousData }),
  );
  const accept = useMutation(
    api.rescore.accept.mutationOptions({
      onSuccess() {
        onClose();
        // Even what a screen holds still, such as the triage queue, is out of date now.
        void queryClient.invalidateQueries({
          predicate: ({ queryKey }) => !JSON.stringify(queryKey[0]).includes('offer'),
        });
      },
      onError: () => void offer.refetch(),
    }),
  );
  const { options = [], source, edit } = offer.data ?? {};
  return (
    <Dialog title="This answer is also right" onClose={onClose}>
      <ErrorNotice error={accept.error ?? offer.error} />
      {offer.isPending && <p className="text-muted">Working out what would change…</p>}
      {edit === null && (
        <Notice>
          No further key follows from this trial: its case has no sound way to take this answer as well, or already
          takes it. Change the case in the editor, then rescore.
        </Notice>
      )}
      <form
        className="space-y-3"
        onSubmit={(event) => {
          event.preventDefault();
          if (edit && !offer.isPlaceholderData && !accept.isPending) accept.mutate({ ...choice, digest: edit.digest });
        }}
      >
        {edit && (
          <>
            <fieldset>
              <legend className="caption">{trial.case} would also accept</legend>
              {options.map((label, index) => (
                <label key={label} className="flex items-center gap-2 py-0.5">
                  <input
                    type="radio"
                    name="option"
                    ref={index === 0 ? focus : null}
                    checked={index === option}
                    onChange={() => setOption(index)}
                  />
                  {label}
                </label>
              ))}
            </fieldset>
            <p className="caption verbatim">
              {edit.isNewCopy && 'Built-in suites stay as they are. This bakeoff would use a new copy: '}
              {edit.file}
            </p>
            <Patch label="The edit" lines={edit.lines} />
            <FlipList report={edit.report} />
          </>
        )}
        <DialogActions>
          {source && (
            <LinkButton href={suiteHref(source, { case: trial.case, bakeoff: trial.bakeoff })}>
              Open the case in the editor
            </LinkButton>
          )}
          {edit && (
            <Button type="submit" hotkey="Enter" variant="primary" disabled={accept.isPending}>
              Save and rescore
            </Button>
          )}
        </DialogActions>
      </form>
    </Dialog>
  );
}
