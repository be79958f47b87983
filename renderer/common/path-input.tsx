import { useQuery } from '@tanstack/react-query';
import { type ComponentProps, type ReactNode, useId } from 'react';
import { api, STILL } from '../api.ts';
import { TextInput } from './fields.tsx';

/** A path on the engine's machine, completed as it is typed. */
export function PathInput({
  extensions,
  ...props
}: ComponentProps<typeof TextInput> & { extensions: string[] }): ReactNode {
  const id = useId();
  const folder = props.value?.replace(/[^/\\]*$/, '') || '~/';
  const { data: paths = [] } = useQuery(api.files.complete.queryOptions({ folder, extensions }, STILL));
  return (
    <>
      <TextInput list={id} autoComplete="off" {...props} />
      <datalist id={id}>
        {paths.map((path) => (
          <option key={path} value={path} aria-label={path} />
        ))}
      </datalist>
    </>
  );
}
