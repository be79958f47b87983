import { type ReactNode, useState } from 'react';
import { Field, TextInput } from './fields.tsx';

interface Props {
  args: string[];
  onChange: (args: string[]) => void;
  label?: string;
  hint?: string;
  placeholder?: string;
}

export function ArgumentsField({
  args,
  onChange,
  label = 'llama-server arguments',
  hint = 'Put quotes around a value that has spaces.',
  placeholder = '--flash-attn on',
}: Props): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const quoted = args.map((arg) => (/[\s"]/.test(arg) ? `'${arg}'` : arg)).join(' ');
  return (
    <Field label={label} className="col-span-3" hint={hint}>
      <TextInput
        className="font-mono text-xs"
        placeholder={placeholder}
        value={typed ?? quoted}
        onBlur={() => setTyped(null)}
        onChange={(text = '') => {
          setTyped(text);
          onChange(
            [...text.matchAll(/"([^"]*)"|'([^']*)'|\S+/g)].map(([bare, double, single]) => double ?? single ?? bare),
          );
        }}
      />
    </Field>
  );
}
