import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api } from '../api.ts';
import { Button } from '../common/button.tsx';
import { Dialog, DialogActions } from '../common/dialog.tsx';
import { Field, TextInput } from '../common/fields.tsx';
import { ErrorNotice } from '../common/notice.tsx';
import { PathInput } from '../common/path-input.tsx';
import { BuiltSuite } from './built-suite.tsx';
import { refreshSuites } from './refresh.ts';

export function FromCommitDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [repository, setRepository] = useState<string>();
  const [revision, setRevision] = useState<string | undefined>('HEAD');
  const [test, setTest] = useState<string>();
  const [folder, setFolder] = useState<string | undefined>('~/cases/past-fix');
  const build = useMutation(api.suites.fromCommit.mutationOptions({ onSuccess: refreshSuites }));
  const request = repository && revision && test && folder ? { repository, revision, test, folder } : null;
  return (
    <Dialog title="A case from a past fix" onClose={onClose}>
      {build.data ? (
        <BuiltSuite {...build.data} />
      ) : (
        <form
          className="space-y-3"
          onSubmit={(event) => {
            event.preventDefault();
            if (request) build.mutate(request);
          }}
        >
          <p className="text-muted">
            The agent gets the files from before the fix, and the commit’s message as its request. The commit’s tests
            judge it. The repository is only read.
          </p>
          <div className="grid grid-cols-[2fr_1fr] gap-3">
            <Field label="Git repository">
              <PathInput extensions={[]} value={repository} onChange={setRepository} placeholder="~/code/shop" />
            </Field>
            <Field label="Commit of the fix">
              <TextInput value={revision} onChange={setRevision} />
            </Field>
          </div>
          <Field label="Test command" hint="It must fail before the fix and pass after it. It runs in the sandbox.">
            <TextInput className="font-mono text-xs" value={test} onChange={setTest} placeholder="python -m unittest" />
          </Field>
          <Field label="Folder to write the suite in">
            <PathInput extensions={[]} value={folder} onChange={setFolder} />
          </Field>
          <ErrorNotice error={build.error} />
          <DialogActions>
            <Button type="submit" variant="primary" disabled={!request || build.isPending}>
              {build.isPending ? 'Running the tests…' : 'Build the suite'}
            </Button>
          </DialogActions>
        </form>
      )}
    </Dialog>
  );
}
