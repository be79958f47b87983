import { SlidersHorizontal, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { BakeoffFileInput } from '#shared/bakeoff-file';
import { ArgumentsField } from '../common/arguments-field.tsx';
import { Button } from '../common/button.tsx';
import { Field, NumberInput, Select, TextInput } from '../common/fields.tsx';
import { PathInput } from '../common/path-input.tsx';
import { FilterNotice, SwapAddressField, SwapFields } from '../llama-swap/swap-fields.tsx';
import { CommandFields } from './command-fields.tsx';

export type Draft = BakeoffFileInput['contestants'][number];

interface Props {
  draft: Draft;
  number: number;
  onChange: (draft: Draft) => void;
  onRemove: () => void;
}

export function nameFromPath(path: string): string {
  return path.replace(/^.*[/\\]|(-\d{5}-of-\d{5})?\.gguf$/gi, '');
}

function usualName({ gguf, model, url = '' }: Draft): string {
  return nameFromPath(gguf ?? model?.toString() ?? '') || url.replace(/^\w+:\/\/|\/.*/g, '');
}

export function ContestantCard({ draft, number, onChange, onRemove }: Props): ReactNode {
  const [isOpen, setOpen] = useState(draft.harness?.command !== undefined);
  // The name follows the file, model or address until it is edited.
  const change = (changes: Partial<Draft>): void => {
    const name = draft.name === usualName(draft) ? usualName({ ...draft, ...changes }) : draft.name;
    onChange({ ...draft, name, ...changes });
  };
  const isSwap = draft.llama_swap !== undefined;
  return (
    <fieldset aria-label={`Contestant ${number}`} className="card min-w-0 space-y-3 p-3">
      <div className="flex items-end gap-2">
        {draft.gguf !== undefined && (
          <Field label="GGUF file" className="flex-1">
            <PathInput
              extensions={['.gguf']}
              placeholder="~/models/model.gguf"
              value={draft.gguf}
              onChange={(gguf = '') => change({ gguf })}
            />
          </Field>
        )}
        {isSwap && <SwapFields draft={draft} change={change} />}
        {draft.url !== undefined && !isSwap && (
          <>
            <Field label="Address" className="flex-1">
              <TextInput
                placeholder="http://127.0.0.1:8080/v1"
                value={draft.url}
                onChange={(url = '') => change({ url })}
              />
            </Field>
            <Field label="Model" className="w-44">
              <TextInput
                placeholder="If it has several"
                value={draft.model?.toString()}
                onChange={(model) => change({ model })}
              />
            </Field>
          </>
        )}
        {draft.simulated !== undefined && <p className="flex-1 pb-1.5 text-muted">Simulated: no model runs.</p>}
        <Field label="Name" className="w-56">
          <TextInput value={String(draft.name)} onChange={(name = '') => change({ name })} />
        </Field>
        <Button
          variant="quiet"
          icon={SlidersHorizontal}
          aria-label="Settings"
          title="Settings"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        />
        <Button variant="quiet" icon={Trash2} aria-label="Remove" title="Remove" onClick={onRemove} />
      </div>
      {isSwap && <FilterNotice draft={draft} />}
      {isOpen && <Settings draft={draft} change={change} />}
    </fieldset>
  );
}

function Settings({ draft, change }: { draft: Draft; change: (changes: Partial<Draft>) => void }): ReactNode {
  const reasoning = typeof draft.reasoning === 'string' ? draft.reasoning : undefined;
  return (
    <div className="grid grid-cols-3 gap-3">
      <Field label="Context">
        <NumberInput
          min={256}
          step={256}
          placeholder={draft.llama_swap === undefined ? "The bakeoff's" : "The config's"}
          value={draft.context}
          onChange={(context) => change({ context })}
        />
      </Field>
      <Field label="Temperature">
        <NumberInput
          min={0}
          step={0.1}
          placeholder="The bakeoff's"
          value={draft.sampling?.temperature}
          onChange={(temperature) => change({ sampling: { ...draft.sampling, temperature } })}
        />
      </Field>
      <Field label="Reasoning">
        <Select
          none="The model's own"
          options={['on', 'off'] as const}
          value={reasoning}
          onChange={(chosen) => change({ reasoning: chosen })}
        />
      </Field>
      {draft.llama_swap !== undefined && <SwapAddressField draft={draft} change={change} />}
      {draft.gguf === undefined ? (
        <Field
          label="Environment variable that holds the key"
          className="col-span-3"
          hint="Its name, not the key. The key itself is never stored."
        >
          <TextInput
            placeholder="BOX_KEY"
            value={draft.api_key_env}
            onChange={(name) => change({ api_key_env: name })}
          />
        </Field>
      ) : (
        <ArgumentsField args={(draft.args ?? []).map(String)} onChange={(args) => change({ args })} />
      )}
      <CommandFields harness={draft.harness} onChange={(harness) => change({ harness })} />
    </div>
  );
}
