import type { ReactNode } from 'react';
import { toolsAt } from '#shared/trace';
import { Badge } from '../common/badge.tsx';
import { ToolCard } from '../common/tool-card.tsx';
import type { ViewProps } from './views.ts';

/** The tools as the model was told of them, with those that this step called or that the verdict names first. */
export function ToolsView({ trial, trace, step }: ViewProps): ReactNode {
  const tools = toolsAt(trace, step);
  if (tools.length === 0) return <p className="text-muted">The model was offered no tools.</p>;
  const called = new Set(trace.steps[step]?.reply.calls.map(({ name }) => name));
  const named = new Set(trial.summary.split(/[^\w-]+/));
  const weight = (name: string): number => 2 * Number(called.has(name)) + Number(named.has(name));
  return (
    <div className="space-y-2">
      {tools
        .map((tool) => tool.function)
        .sort((a, b) => weight(b.name) - weight(a.name))
        .map((tool) => (
          <ToolCard
            key={tool.name}
            tool={tool}
            isOpen={weight(tool.name) > 0}
            badge={called.has(tool.name) && <Badge tone="accent">called</Badge>}
          />
        ))}
    </div>
  );
}
