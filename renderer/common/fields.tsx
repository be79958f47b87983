import clsx from 'clsx';
import type { ComponentProps, ReactNode } from 'react';

export function Field({
  label,
  hint,
  className,
  children,
}: {
  label: string;
  hint?: string;
  className?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={clsx('min-w-0 space-y-1', className)}>
      <label className="flex flex-col gap-1">
        <span className="caption">{label}</span>
        {children}
      </label>
      {hint && <p className="text-xs text-muted">{hint}</p>}
    </div>
  );
}

type InputProps<Value> = Omit<ComponentProps<'input'>, 'value' | 'onChange'> & {
  value: Value | undefined;
  /** An empty box is undefined. */
  onChange: (value: Value | undefined) => void;
};

export function TextInput({ value, onChange, className, ...props }: InputProps<string>): ReactNode {
  return (
    <input
      spellCheck={false}
      className={clsx('control', className)}
      value={value ?? ''}
      onChange={({ target }) => onChange(target.value || undefined)}
      {...props}
    />
  );
}

export function NumberInput({ value, onChange, className, ...props }: InputProps<number>): ReactNode {
  return (
    <input
      type="number"
      className={clsx('control', className)}
      value={value ?? ''}
      onChange={({ target }) => onChange(target.value === '' ? undefined : target.valueAsNumber)}
      {...props}
    />
  );
}

interface SelectProps<Value> extends Omit<ComponentProps<'select'>, 'value' | 'onChange'> {
  value: Value | undefined;
  options: readonly Value[];
  onChange: (value: Value | undefined) => void;
  /** The label of a first option that stands for no choice. */
  none?: string;
  /** Default: the value. */
  labelOf?: (value: Value) => string;
}

export function Select<Value extends string>({
  value,
  options,
  onChange,
  none,
  labelOf = String,
  className,
  ...props
}: SelectProps<Value>): ReactNode {
  return (
    <select
      className={clsx('control max-w-56 in-[label.flex-col]:max-w-none', className)}
      value={value ?? ''}
      onChange={({ target }) => onChange(options.find((option) => option === target.value))}
      {...props}
    >
      {none && <option value="">{none}</option>}
      {options.map((option) => (
        <option key={option} value={option}>
          {labelOf(option)}
        </option>
      ))}
    </select>
  );
}

export function Checkbox({
  checked,
  onChange,
  className,
  children,
}: {
  checked: boolean;
  onChange: (checked: boolean) => void;
  className?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <label className={clsx('flex w-fit cursor-pointer items-center gap-2', className)}>
      <input type="checkbox" checked={checked} onChange={({ target }) => onChange(target.checked)} />
      {children}
    </label>
  );
}
