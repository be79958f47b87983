import { type ReactNode, useState } from 'react';
import { Field, TextInput } from './fields.tsx';

export function ArgumentsField({ args, onChange }: { args: string[]; onChange: (args: string[]) => void }): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const quoted = args.map((arg) => (/[\s"]/.test(arg) ? `'${arg}'` : arg)).join(' ');
  return (
    <Field label="llama-server arguments" className="col-span-3" hint="Put quotes around a value that has spaces.">
      <TextInput
        className="font-mono text-xs"
        placeholder="--flash-attn on"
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
