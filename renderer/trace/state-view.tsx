import { type ReactNode, useState } from 'react';
import { applyChange } from '#shared/fixture-state';
import { plural, shorten } from '#shared/format';
import type { JsonObject } from '#shared/json';
import { structuralDiff } from '#shared/structural-diff';
import type { Change, Step } from '#shared/trace';
import { LongText } from '../common/long-text.tsx';
import { Leaves } from './difference-view.tsx';
import { OriginalFix } from './original-fix.tsx';
import type { ViewProps } from './views.ts';
import { Workspace } from './workspace.tsx';

const ROWS_AT_ONCE = 60;

export function changesOf(step: Step | undefined): Change[] {
  return step?.results.flatMap(({ changes }) => changes) ?? [];
}

/** What a step changed, field by field, and then the whole world as that step left it. */
export function StateView({ trial, trace, step }: ViewProps): ReactNode {
  const late = (step === trace.steps.length - 1 && trace.lateChanges) || [];
  const changes = [...changesOf(trace.steps[step]), ...late];
  const world = trace.steps
    .slice(0, step + 1)
    .flatMap(changesOf)
    .concat(late)
    .reduce(applyChange, trial.task?.fixture ?? {});
  const tables = Object.entries(world);
  if (tables.length === 0) return <p className="text-muted">This case has no world for its tools to change.</p>;
  return (
    <div className="space-y-3">
      {changes.length === 0 && <p className="text-muted">Step {step + 1} changed nothing.</p>}
      {changes.slice(0, ROWS_AT_ONCE).map(({ table, before, after }, index) => (
        <section key={index} aria-label="Change" className="card space-y-1 px-3 py-2">
          <h3 className="verbatim">
            <span className="font-medium">{nameOf(after ?? before ?? {})}</span>{' '}
            <span className="text-muted">
              {before ? (after ? 'changed in' : 'removed from') : 'added to'} {table}
            </span>
          </h3>
          <Leaves
            leaves={structuralDiff(before ?? {}, after ?? {}).filter(({ isSame }) => !isSame)}
            sides={['before', 'after']}
          />
        </section>
      ))}
      {changes.length > ROWS_AT_ONCE && (
        <p className="text-muted">And {plural(changes.length - ROWS_AT_ONCE, 'more change')}.</p>
      )}
      {trial.task?.kind === 'agent' && <OriginalFix task={trial.task} now={world.files ?? []} />}
      {tables.map(([name, rows]) =>
        trial.task?.kind === 'agent' ? (
          <Workspace
            key={name}
            title={`Workspace after step ${step + 1}`}
            start={trial.task.fixture[name] ?? []}
            now={rows}
          />
        ) : (
          <Rows key={name} title={`${name} after step ${step + 1}`} rows={rows} />
        ),
      )}
    </div>
  );
}

/** A row goes by its first field. */
function nameOf(row: JsonObject): string {
  return shorten(textOf(Object.values(row)[0]), 80);
}

function textOf(value: unknown): string {
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '');
}

function Rows({ title, rows }: { title: string; rows: JsonObject[] }): ReactNode {
  const [shown, setShown] = useState(ROWS_AT_ONCE);
  return (
    <section aria-label={title}>
      <h3 className="caption mb-1">{title}</h3>
      {rows.slice(0, shown).map((row, index) => (
        <div key={index} className="grid grid-cols-[1fr_2fr] gap-3 border-t py-1 text-xs *:min-w-0">
          <span className="verbatim">{nameOf(row)}</span>
          <div className="text-muted">
            <LongText
              first={200}
              text={Object.entries(row)
                .slice(1)
                .map(([field, value]) => `${field}: ${textOf(value)}`)
                .join(' · ')}
            />
          </div>
        </div>
      ))}
      {rows.length > shown && (
        <button type="button" className="link text-xs" onClick={() => setShown(shown * 4)}>
          {plural(rows.length - shown, 'more row')}
        </button>
      )}
    </section>
  );
}
