import type { ReactNode } from 'react';
import { LongText } from './long-text.tsx';

interface Props {
  tool: { name: string; description: string; parameters: unknown };
  /** Shows its parameters in full. */
  isOpen?: boolean;
  badge?: ReactNode;
}

/** A tool as the model is told of it. */
export function ToolCard({ tool: { name, description, parameters }, isOpen, badge }: Props): ReactNode {
  return (
    <section aria-label={name} className="card space-y-1 px-3 py-2">
      <h3 className="verbatim font-mono text-xs font-semibold">
        {name} {badge}
      </h3>
      <LongText text={description} />
      <div className="text-muted">
        <LongText code first={isOpen ? 2000 : 120} text={JSON.stringify(parameters)} />
      </div>
    </section>
  );
}
