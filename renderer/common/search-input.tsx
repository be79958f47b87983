import clsx from 'clsx';
import { type ReactNode, useRef } from 'react';
import { TextInput } from './fields.tsx';
import { Kbd } from './kbd.tsx';
import { useKeys } from './use-keys.ts';

interface Props {
  label: string;
  value: string | undefined;
  onChange: (words: string | undefined) => void;
  className?: string;
}

/** `/` enters it. Enter and Escape leave it, which gives the screen its keys back. */
export function SearchInput({ label, className = 'w-56', ...props }: Props): ReactNode {
  const box = useRef<HTMLInputElement>(null);
  useKeys({ '/': () => box.current?.select() });
  return (
    <div className={clsx('relative', className)}>
      <TextInput
        ref={box}
        type="search"
        aria-label={label}
        aria-keyshortcuts="/"
        placeholder={label}
        maxLength={500}
        className="peer w-full"
        onKeyDown={({ key, currentTarget }) => (key === 'Enter' || key === 'Escape') && currentTarget.blur()}
        {...props}
      />
      <span aria-hidden className="pointer-events-none absolute top-2 right-2 hidden peer-placeholder-shown:flex">
        <Kbd>/</Kbd>
      </span>
    </div>
  );
}
