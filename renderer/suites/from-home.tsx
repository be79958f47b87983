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

export function FromHomeDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [url, setUrl] = useState<string>();
  const [token, setToken] = useState<string>();
  const [states, setStates] = useState<string>();
  const [folder, setFolder] = useState<string | undefined>('~/my-home');
  const build = useMutation(api.suites.fromHome.mutationOptions({ onSuccess: refreshSuites, gcTime: 0 }));
  const built = build.data;
  const source = states ? { states } : url && token ? { url, token } : null;
  return (
    <Dialog title="A suite about your own home" onClose={onClose}>
      {built ? (
        <BuiltSuite {...built} />
      ) : (
        <form
          className="space-y-3"
          onSubmit={(event) => {
            event.preventDefault();
            if (source && folder) build.mutate({ source, folder });
          }}
        >
          <p className="text-muted">
            Bakeoff only reads from Home Assistant, and does not keep the token. People, trackers, addresses and
            coordinates are left out.
          </p>
          <div className="grid grid-cols-2 gap-3">
            <Field label="Home Assistant's address">
              <TextInput
                value={url}
                onChange={setUrl}
                disabled={!!states}
                placeholder="http://homeassistant.local:8123"
              />
            </Field>
            <Field label="Long-lived access token">
              <TextInput type="password" autoComplete="off" value={token} onChange={setToken} disabled={!!states} />
            </Field>
          </div>
          <Field label="Or a saved reply of /api/states">
            <PathInput extensions={['.json']} value={states} onChange={setStates} placeholder="~/states.json" />
          </Field>
          <Field label="Folder to write the suite in">
            <PathInput extensions={[]} value={folder} onChange={setFolder} required />
          </Field>
          <ErrorNotice error={build.error} />
          <DialogActions>
            <Button type="submit" variant="primary" disabled={!source || build.isPending}>
              {build.isPending ? 'Reading…' : 'Build the suite'}
            </Button>
          </DialogActions>
        </form>
      )}
    </Dialog>
  );
}
