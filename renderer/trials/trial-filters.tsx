import { X } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import type { Bakeoff } from '#shared/bakeoff';
import { causeSchema, outcomeSchema } from '#shared/causes';
import { toList } from '#shared/collections';
import { ownerSchema } from '#shared/triage';
import { type TrialFilter, trialFilterSchema } from '#shared/trial';
import type { Params } from '../common/addresses.ts';
import { Button } from '../common/button.tsx';
import { SearchInput } from '../common/search-input.tsx';

type Options = [value: string, label: string][];
type Offered = 'contestant' | 'domain' | 'outcome' | 'cause' | 'tag';

interface Props {
  bakeoff: Bakeoff;
  filter: TrialFilter;
  /** These get a list. Any other that a link has set gets a button that clears it. */
  offered: Offered[];
  onChange: (changes: Params) => void;
}

const named = (all: string, values: readonly string[]): Options => [
  ['', all],
  ...[...new Set(values)].map((value): Options[number] => [value, value]),
];

export function TrialFilters({ bakeoff: { contestants, suites }, filter, offered, onChange }: Props): ReactNode {
  const lists: Record<Offered, Options> = {
    contestant: named(
      'All contestants',
      contestants.map(({ name }) => name),
    ),
    domain: named(
      'All domains',
      suites.map(({ domain }) => domain),
    ),
    outcome: named('All outcomes', outcomeSchema.options),
    cause: named('All causes', causeSchema.options),
    tag: [
      ['', 'Tagged or not'],
      ['none', 'Untagged'],
      ['any', 'Tagged'],
      ...ownerSchema.options.map((owner): Options[number] => [owner, `Tagged ${owner}`]),
    ],
  };
  // A link can ask for several at once, which shows as one more option.
  const valueOf = (name: keyof TrialFilter): string => toList<string | number>(filter[name] ?? []).join(' + ');
  const others = trialFilterSchema
    .keyof()
    .options.filter((name) => name !== 'search' && valueOf(name) && !offered.some((each) => each === name));
  return (
    <>
      {offered.map((name) => (
        <FilterSelect
          key={name}
          label={name}
          value={valueOf(name)}
          options={lists[name]}
          onChange={(chosen) => onChange({ [name]: chosen })}
        />
      ))}
      <SearchInput
        label="Search"
        className="w-32"
        value={filter.search}
        onChange={(words) => onChange({ search: words })}
      />
      {others.map((name) => (
        <Button key={name} icon={X} onClick={() => onChange({ [name]: undefined })}>
          {name} {valueOf(name)}
        </Button>
      ))}
    </>
  );
}

interface SelectProps {
  label: string;
  value: string;
  options: Options;
  onChange: (value: string | undefined) => void;
}

/** Gives up the focus once it is chosen with the mouse, or on Escape, since shortcuts stand down while it has it. */
export function FilterSelect({ label, value, options, onChange }: SelectProps): ReactNode {
  const isByPointer = useRef(false);
  return (
    <select
      aria-label={label}
      className="control max-w-34"
      value={value}
      onPointerDown={() => (isByPointer.current = true)}
      onKeyDown={({ key, currentTarget }) => {
        isByPointer.current = false;
        if (key === 'Escape') currentTarget.blur();
      }}
      onChange={({ target }) => {
        onChange(target.value || undefined);
        if (isByPointer.current) target.blur();
      }}
    >
      {!options.some(([each]) => each === value) && <option>{value}</option>}
      {options.map(([each, text]) => (
        <option key={each} value={each}>
          {text}
        </option>
      ))}
    </select>
  );
}
