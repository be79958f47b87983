import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button.tsx';

function showModal(dialog: HTMLDialogElement | null): void {
  dialog?.showModal();
  dialog?.querySelector<HTMLElement>('input, textarea, select')?.focus();
}

/** Modal for as long as it is rendered. */
export function Dialog({
  title,
  onClose,
  children,
}: {
  title: string;
  onClose: () => void;
  children: ReactNode;
}): ReactNode {
  return (
    <dialog
      ref={showModal}
      onClose={onClose}
      aria-label={title}
      className="m-auto max-h-[85vh] w-[36rem] rounded-xl border bg-page p-5 text-ink shadow-2xl backdrop:bg-[#0006]"
    >
      <div className="mb-3 flex items-center justify-between">
        <h2 className="verbatim text-base font-semibold">{title}</h2>
        <Button variant="quiet" icon={X} className="-mr-2" aria-label="Close" onClick={onClose} />
      </div>
      <div className="space-y-3">{children}</div>
    </dialog>
  );
}

/** A dialog's last row, with its main action last. */
export function DialogActions({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex justify-end gap-2 pt-1">{children}</div>;
}
