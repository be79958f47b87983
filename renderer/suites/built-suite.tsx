import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { Button } from '../common/button.tsx';
import { DialogActions } from '../common/dialog.tsx';
import { Prose } from '../common/notice.tsx';
import { suiteHref } from './address.ts';

/** The end of a dialog that has written a suite. */
export function BuiltSuite({ file, notes }: { file: string; notes: string[] }): ReactNode {
  const [, navigate] = useLocation();
  return (
    <>
      {notes.map((note) => (
        <p key={note}>
          <Prose text={note} />
        </p>
      ))}
      <DialogActions>
        <Button variant="primary" ref={(button) => button?.focus()} onClick={() => navigate(suiteHref(file))}>
          Review the cases
        </Button>
      </DialogActions>
    </>
  );
}
