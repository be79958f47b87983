import type { ReactNode } from 'react';
import { plural } from '#shared/format';
import type { JsonObject } from '#shared/json';
import type { AgentTask } from '#shared/suite/agent';
import { TextDiff } from './difference-view.tsx';

const MOST_FILES = 40;

const textOf = (content: unknown): string => (typeof content === 'string' ? content : '');

/** The agent's diff beside the known fix's, file by file. */
export function OriginalFix({ task, now }: { task: AgentTask; now: JsonObject[] }): ReactNode {
  if (!task.solution) return null;
  const start = new Map<string, unknown>(Object.entries(task.files));
  const agents = new Map(now.map(({ path, content }) => [String(path), content]));
  const original = new Map([...start, ...Object.entries(task.solution)]);
  const paths = [...new Set([...original.keys(), ...agents.keys()])].filter((path) =>
    [agents, original].some((files) => files.get(path) !== start.get(path)),
  );
  const side = (title: string, path: string, files: Map<string, unknown>): ReactNode => (
    <div>
      <h4 className="caption">{title}</h4>
      {files.get(path) === start.get(path) ? (
        <p className="text-xs text-muted">Not changed</p>
      ) : (
        <TextDiff before={textOf(start.get(path))} after={textOf(files.get(path))} />
      )}
    </div>
  );
  return (
    <section aria-label="Beside the original fix" className="space-y-1">
      <h3 className="caption">Beside the original fix</h3>
      {paths.slice(0, MOST_FILES).map((path) => (
        <div key={path} className="card grid gap-x-3 gap-y-1.5 px-3 py-2 *:min-w-0 @xl:grid-cols-2">
          <p className="verbatim col-span-full font-mono text-xs font-semibold">{path}</p>
          {side("The agent's diff so far", path, agents)}
          {side('The original fix', path, original)}
        </div>
      ))}
      {paths.length > MOST_FILES && <p className="text-muted">And {plural(paths.length - MOST_FILES, 'more file')}.</p>}
    </section>
  );
}
