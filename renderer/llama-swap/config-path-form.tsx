import { type ReactNode, useState } from 'react';
import { Button } from '../common/button.tsx';
import { Field } from '../common/fields.tsx';
import { PathInput } from '../common/path-input.tsx';
import { useConfigPath } from './config-path.ts';

export function ConfigPathForm({ action, onSubmit }: { action: string; onSubmit: () => void }): ReactNode {
  const [typed, setTyped] = useState(useConfigPath.getState().path);
  return (
    <form
      className="flex items-end gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        const path = typed?.trim();
        if (path === useConfigPath.getState().path) onSubmit();
        else useConfigPath.setState({ path });
      }}
    >
      <Field label="llama-swap config" className="flex-1">
        <PathInput
          extensions={['.yaml', '.yml']}
          placeholder="~/llama-swap/config.yaml"
          required
          value={typed}
          onChange={setTyped}
        />
      </Field>
      <Button type="submit">{action}</Button>
    </form>
  );
}
