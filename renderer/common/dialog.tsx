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
        <h2 className="text-base font-semibold">{title}</h2>
        <Button variant="quiet" icon={X} aria-label="Close" onClick={onClose} />
      </div>
      <div className="space-y-3">{children}</div>
    </dialog>
  );
}
