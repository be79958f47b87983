import type { ReactNode } from 'react';
import { Button } from './button.tsx';
import { ErrorNotice } from './notice.tsx';

interface Props<Format extends string> {
  formats: readonly Format[];
  described: Record<Format, { label: string; about: string }>;
  /** The mutation that writes one. */
  saving: { isPending: boolean; error: { message: string } | null };
  onChoose: (format: Format) => void;
}

/** A button for each format in which something can be saved. */
export function FormatChoice<Format extends string>({
  formats,
  described,
  saving,
  onChoose,
}: Props<Format>): ReactNode {
  return (
    <>
      {formats.map((format) => (
        <div key={format} className="flex items-center gap-3">
          <Button className="w-28" disabled={saving.isPending} onClick={() => onChoose(format)}>
            {described[format].label}
          </Button>
          {described[format].about}
        </div>
      ))}
      {saving.isPending && <output className="block animate-late text-muted">Writing…</output>}
      <ErrorNotice error={saving.error} />
    </>
  );
}
