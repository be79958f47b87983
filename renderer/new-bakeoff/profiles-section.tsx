import { Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { HarnessInput } from '#shared/harness';
import { groupBy } from '#shared/collections';
import { formatList } from '#shared/format';
import { canonicalJson } from '#shared/json';
import { Button } from '../common/button.tsx';
import { Checkbox, Field, NumberInput, Select, TextInput } from '../common/fields.tsx';
import { Notice } from '../common/notice.tsx';
import { Section } from '../common/page.tsx';
import { CommandFields } from './command-fields.tsx';

type Profiles = Record<string, HarnessInput | null>;

const AIDS = [
  ['extract_calls', 'Run calls written as text'],
  ['retry_cut_off', 'Retry a cut-off call'],
  ['check_before_finishing', 'Check before finishing'],
  ['trim_context', 'Trim a full context'],
  ['persistent_shell', 'Keep the shell between commands'],
] as const;

const NUMBERS = [
  ['max_tokens', 'Tokens in one reply', 'As set below'],
  ['tool_output_chars', 'Characters from a tool', '8000'],
  ['escalate_after', 'Reason after failures', 'Off'],
] as const;

interface Props {
  profiles: Profiles | undefined;
  onChange: (profiles: Profiles) => void;
}

export function ProfilesSection({ profiles = {}, onChange }: Props): ReactNode {
  const entries = Object.entries(profiles);
  const replace = (index: number, ...by: typeof entries): void =>
    onChange(Object.fromEntries(entries.toSpliced(index, 1, ...by)));
  const add = (): void => {
    let number = entries.length + 1;
    while (`profile ${number}` in profiles) number++;
    // One profile alone would have nothing to be compared with.
    onChange(entries.length === 0 ? { plain: {}, aided: {} } : { ...profiles, [`profile ${number}`]: {} });
  };
  const alike = [...groupBy(entries, ([, harness]) => canonicalJson(harness ?? {})).values()].find(
    (group) => group.length > 1,
  );
  return (
    <Section
      title="Harness profiles"
      hint="Optional. Each contestant runs under each profile, and the results tell the model's effect from the harness's."
      actions={
        <Button icon={Plus} onClick={add}>
          Add a profile
        </Button>
      }
    >
      {entries.map(([name, harness], index) => (
        <ProfileCard
          key={index}
          name={name}
          harness={harness ?? {}}
          taken={Object.keys(profiles)}
          onChange={(...entry) => replace(index, entry)}
          onRemove={() => replace(index)}
        />
      ))}
      {alike && (
        <Notice>
          {formatList(alike.map(([name]) => name))} have the same settings. Change one, or only noise will tell them
          apart.
        </Notice>
      )}
    </Section>
  );
}

interface CardProps {
  name: string;
  harness: HarnessInput;
  taken: string[];
  onChange: (name: string, harness: HarnessInput) => void;
  onRemove: () => void;
}

function ProfileCard({ name, harness, taken, onChange, onRemove }: CardProps): ReactNode {
  // A name is a key, so it changes only once it is complete and free.
  const [draft, setDraft] = useState<string | null>(null);
  const change = (changes: HarnessInput): void => onChange(name, { ...harness, ...changes });
  const rename = (): void => {
    if (draft?.trim() && !taken.includes(draft.trim())) onChange(draft.trim(), harness);
    setDraft(null);
  };
  return (
    <fieldset aria-label={`Profile ${name}`} className="card min-w-0 space-y-3 p-3">
      <div className="flex items-end gap-3">
        <Field label="Profile name" className="w-44">
          <TextInput value={draft ?? name} onChange={(typed) => setDraft(typed ?? '')} onBlur={rename} />
        </Field>
        <Field label="System prompt" className="flex-1">
          <textarea
            rows={1}
            className="control min-h-8 py-1"
            placeholder="The case's own, which {{system}} stands for"
            value={harness.system ?? ''}
            onChange={({ target }) => change({ system: target.value || undefined })}
          />
        </Field>
        <Button variant="quiet" icon={Trash2} title="Remove" aria-label={`Remove ${name}`} onClick={onRemove} />
      </div>
      <div className="grid grid-cols-4 gap-3">
        <Field label="Message layout">
          <Select
            none="As in the case"
            options={['merged', 'no-system'] as const}
            value={harness.layout}
            onChange={(layout) => change({ layout })}
          />
        </Field>
        {NUMBERS.map(([key, label, placeholder]) => (
          <Field key={key} label={label}>
            <NumberInput
              min={1}
              placeholder={placeholder}
              value={harness[key]}
              onChange={(value) => change({ [key]: value })}
            />
          </Field>
        ))}
      </div>
      <div className="flex flex-wrap gap-x-4 gap-y-1">
        {AIDS.map(([key, label]) => (
          <Checkbox
            key={key}
            checked={harness[key] ?? false}
            onChange={(isTicked) => change({ [key]: isTicked || undefined })}
          >
            {label}
          </Checkbox>
        ))}
      </div>
      <CommandFields harness={harness} onChange={(changed) => onChange(name, changed)} />
    </fieldset>
  );
}
