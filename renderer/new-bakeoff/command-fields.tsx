import type { ReactNode } from 'react';
import type { HarnessInput } from '#shared/harness';
import { ArgumentsField } from '../common/arguments-field.tsx';

/** A contestant's own agent. What goes with a command is asked for only once there is one. */
export function CommandFields({
  harness = {},
  onChange,
}: {
  harness?: HarnessInput;
  onChange: (harness: HarnessInput) => void;
}): ReactNode {
  const { command, mounts = [], env = {}, ...aids } = harness;
  const pairOf = (text: string): [string, string] => {
    const [name = '', ...value] = text.split('=');
    return [name, value.join('=')];
  };
  return (
    <>
      <ArgumentsField
        label="Your own agent's command"
        hint="Optional, for agent suites. It runs in the workspace with OPENAI_BASE_URL, OPENAI_API_KEY and OPENAI_MODEL set."
        placeholder="my-agent --task {prompt}"
        args={(command ?? []).map(String)}
        onChange={(args) => onChange(args.length > 0 ? { ...harness, command: args } : aids)}
      />
      {command && (
        <>
          <ArgumentsField
            label="More that it may read"
            hint="Files and folders. Its own install folder is found from the command."
            placeholder="~/src/my-agent/prompts"
            args={mounts}
            onChange={(paths) => onChange({ ...harness, mounts: paths })}
          />
          <ArgumentsField
            label="Its environment variables"
            hint="These are stored with the bakeoff, so put no key here."
            placeholder="NAME=value"
            args={Object.entries(env).map(([name, value]) => `${name}=${value}`)}
            onChange={(pairs) => onChange({ ...harness, env: Object.fromEntries(pairs.map(pairOf)) })}
          />
        </>
      )}
    </>
  );
}
