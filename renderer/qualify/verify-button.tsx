import { useMutation } from '@tanstack/react-query';
import { PackageCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { plural } from '#shared/format';
import { describeDecision } from '#shared/qualification/wording';
import { api } from '../api.ts';
import { Button } from '../common/button.tsx';
import { Dialog } from '../common/dialog.tsx';
import { Facts } from '../common/facts.tsx';
import { Notice } from '../common/notice.tsx';
import { PathDialog } from '../common/path-dialog.tsx';

export function VerifyButton(): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const verify = useMutation(api.qualification.verify.mutationOptions({ onSuccess: () => setAsking(false) }));
  const { data } = verify;
  return (
    <>
      <Button icon={PackageCheck} onClick={() => setAsking(true)}>
        Verify a packet
      </Button>
      {isAsking && (
        <PathDialog
          title="Verify an evidence packet"
          action={verify.isPending ? 'Verifying…' : 'Verify'}
          extensions={['.zip']}
          error={verify.error}
          onSubmit={(path) => verify.isPending || verify.mutate({ path })}
          onClose={() => setAsking(false)}
        />
      )}
      {data && (
        <Dialog title={data.isSound ? 'The packet verifies' : 'The packet does not verify'} onClose={verify.reset}>
          {data.isSound ? (
            <p>All {plural(data.files, 'file')} match the manifest, and the traces give the same scorecards.</p>
          ) : (
            <Notice tone="problem">{data.problems.map(({ path, problem }) => `${path} ${problem}.`).join('\n')}</Notice>
          )}
          {data.notes.length > 0 && <Notice tone="warning">{data.notes.join('\n')}</Notice>}
          <Facts
            facts={[
              ...data.candidates.map((each): [string, string] => [
                each.name,
                `${describeDecision(each)}. ${each.reason}`,
              ]),
              ['Manifest SHA-256', data.digest],
            ]}
          />
        </Dialog>
      )}
    </>
  );
}
