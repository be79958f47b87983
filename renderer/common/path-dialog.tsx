import { type ReactNode, useState } from 'react';
import { Button } from './button.tsx';
import { Dialog, DialogActions } from './dialog.tsx';
import { Field } from './fields.tsx';
import { ErrorNotice } from './notice.tsx';
import { PathInput } from './path-input.tsx';

interface Props {
  title: string;
  action: string;
  /** What the path may name, or what becomes of it. */
  hint?: string;
  extensions: string[];
  initial?: string;
  error?: { message: string } | null;
  onSubmit: (path: string) => void;
  onClose: () => void;
  /** Further fields. */
  children?: ReactNode;
}

export function PathDialog({
  title,
  action,
  hint,
  extensions,
  initial,
  error = null,
  onSubmit,
  onClose,
  children,
}: Props): ReactNode {
  const [path, setPath] = useState(initial);
  return (
    <Dialog title={title} onClose={onClose}>
      <form
        className="space-y-3"
        onSubmit={(event) => {
          event.preventDefault();
          if (path) onSubmit(path.trim());
        }}
      >
        <Field label="Path, on the machine that runs Bakeoff" hint={hint}>
          <PathInput extensions={extensions} value={path} onChange={setPath} placeholder="~/" required />
        </Field>
        {children}
        <ErrorNotice error={error} />
        <DialogActions>
          <Button type="submit" variant="primary">
            {action}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
