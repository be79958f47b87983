import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Bakeoff } from '#shared/bakeoff';
import { causeSchema, outcomeSchema } from '#shared/causes';
import type { TrialFilter } from '#shared/trial';
import type { Params } from '../common/addresses.ts';
import { Button } from '../common/button.tsx';
import { Select, TextInput } from '../common/fields.tsx';

interface Props {
  bakeoff: Bakeoff;
  filter: TrialFilter;
  onChange: (changes: Params) => void;
}

export function TrialFilters({ bakeoff, filter, onChange }: Props): ReactNode {
  const choose = (name: keyof TrialFilter, none: string, options: readonly string[]): ReactNode => {
    // A link can ask for several at once, which shows as one more option.
    const value = [filter[name] ?? []].flat().join(' + ') || undefined;
    const all = value && !options.includes(value) ? [value, ...options] : options;
    return (
      <Select
        aria-label={name}
        className="max-w-40!"
        none={none}
        value={value}
        options={all}
        onChange={(chosen) => onChange({ [name]: chosen })}
      />
    );
  };
  return (
    <>
      {choose(
        'contestant',
        'All contestants',
        bakeoff.contestants.map(({ name }) => name),
      )}
      {choose('domain', 'All domains', [...new Set(bakeoff.suites.map(({ domain }) => domain))])}
      {choose('outcome', 'All outcomes', outcomeSchema.options)}
      {choose('cause', 'All causes', causeSchema.options)}
      <TextInput
        type="search"
        aria-label="Search"
        placeholder="Search"
        className="w-40"
        value={filter.search}
        onChange={(search) => onChange({ search })}
      />
      {(['suite', 'case', 'run'] as const).map(
        (name) =>
          filter[name] !== undefined && (
            <Button key={name} icon={X} onClick={() => onChange({ [name]: undefined })}>
              {name} {filter[name]}
            </Button>
          ),
      )}
    </>
  );
}
