import type { ReactNode } from 'react';
import { plural } from '#shared/format';

export interface SuiteChoice {
  source: string;
  /** Default: the source. */
  title?: string;
  description: string;
  cases?: number;
}

/** A battery's suites, with one tick for them all. */
export function SuiteGroup({
  name,
  choices,
  picked,
  onPick,
}: {
  name: string;
  choices: SuiteChoice[];
  picked: string[];
  onPick: (sources: string[], isPicked: boolean) => void;
}): ReactNode {
  const sources = choices.map(({ source }) => source);
  const count = sources.filter((source) => picked.includes(source)).length;
  const isWhole = count === sources.length;
  return (
    <fieldset aria-label={name} className="card min-w-0 divide-y divide-line overflow-hidden">
      <label className="flex cursor-pointer items-center gap-2.5 px-3 py-2">
        <input
          type="checkbox"
          aria-label={`All ${name} suites`}
          checked={isWhole}
          ref={(box) => {
            if (box) box.indeterminate = count > 0 && !isWhole;
          }}
          onChange={() => onPick(sources, !isWhole)}
        />
        <span className="font-semibold capitalize">{name}</span>
        <span className="ml-auto text-xs text-muted">
          {count} of {plural(sources.length, 'suite')}
        </span>
      </label>
      <div className="py-1">
        {choices.map(({ source, title = source, description, cases }) => (
          <label
            key={source}
            className="flex cursor-pointer items-center gap-2.5 py-1 pr-3 pl-8 has-checked:bg-accent/5"
          >
            <input
              type="checkbox"
              checked={picked.includes(source)}
              onChange={({ target }) => onPick([source], target.checked)}
            />
            <span className="min-w-32 truncate font-medium">{title}</span>
            <span title={description} className="min-w-24 flex-1 truncate text-xs text-muted">
              {description}
            </span>
            {cases !== undefined && <span className="shrink-0 text-xs text-muted">{plural(cases, 'case')}</span>}
          </label>
        ))}
      </div>
    </fieldset>
  );
}
