import type { ReactNode } from 'react';
import type { JsonObject } from '#shared/json';
import { structuralDiff } from '#shared/structural-diff';
import type { AgentTask } from '#shared/suite/agent';
import { Leaves } from './difference-view.tsx';

const MOST_FILES = 40;

/** The agent's diff beside the known fix's, file by file. */
export function OriginalFix({ task, now }: { task: AgentTask; now: JsonObject[] }): ReactNode {
  if (!task.solution) return null;
  const start = new Map<string, unknown>(Object.entries(task.files));
  const agents = new Map(now.map(({ path, content }) => [String(path), content]));
  const original = new Map([...start, ...Object.entries(task.solution)]);
  const paths = [...new Set([...original.keys(), ...agents.keys()])].filter((path) =>
    [agents, original].some((files) => files.get(path) !== start.get(path)),
  );
  const side = (path: string, files: Map<string, unknown>): ReactNode =>
    files.get(path) === start.get(path) ? (
      <p className="text-xs text-muted">Not changed</p>
    ) : (
      <div>
        <Leaves
          leaves={structuralDiff({ content: start.get(path) ?? '' }, { content: files.get(path) ?? '' })}
          sides={['before', 'after']}
        />
      </div>
    );
  return (
    <section aria-label="Beside the original fix" className="grid grid-cols-2 gap-x-3 gap-y-1 *:min-w-0">
      <h3 className="caption">The agent's diff so far</h3>
      <h3 className="caption">The original fix</h3>
      {paths.slice(0, MOST_FILES).map((path) => (
        <div key={path} className="col-span-2 grid grid-cols-2 gap-x-3 border-t py-1 *:min-w-0">
          <h4 className="verbatim col-span-2 font-mono text-xs">{path}</h4>
          {side(path, agents)}
          {side(path, original)}
        </div>
      ))}
      {paths.length > MOST_FILES && <p className="text-muted">And {paths.length - MOST_FILES} more.</p>}
    </section>
  );
}
