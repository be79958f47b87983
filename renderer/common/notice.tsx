import clsx from 'clsx';
import { CircleAlert, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

const TONES = {
  info: { Icon: Info, box: 'bg-panel', mark: 'text-muted' },
  warning: { Icon: TriangleAlert, box: 'border-warn/30 bg-warn/8', mark: 'text-warn' },
  problem: { Icon: CircleAlert, box: 'border-fail/30 bg-fail/8', mark: 'text-fail' },
};

export function Notice({
  tone = 'info',
  className,
  children,
}: {
  tone?: keyof typeof TONES;
  className?: string;
  children: ReactNode;
}): ReactNode {
  const { Icon, box, mark } = TONES[tone];
  return (
    <div
      role={tone === 'problem' ? 'alert' : undefined}
      className={clsx('flex gap-2 rounded-md border px-3 py-2', box, className)}
    >
      <Icon size={15} className={clsx('mt-0.5 shrink-0', mark)} />
      <div className="verbatim min-w-0 flex-1">{children}</div>
    </div>
  );
}

export function ErrorNotice({
  error,
  className,
}: {
  error: { message: string } | null;
  className?: string;
}): ReactNode {
  return (
    error && (
      <Notice tone="problem" className={className}>
        <Prose text={error.message} />
      </Notice>
    )
  );
}

/** One of Bakeoff's own messages, whose `commands` are set as code. */
export function Prose({ text }: { text: string }): ReactNode {
  return text.split(/`([^`\n]+)`/).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <code key={index} className="rounded bg-ink/7 px-1 text-xs">
        {part}
      </code>
    ),
  );
}
