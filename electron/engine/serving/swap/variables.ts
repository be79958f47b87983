import { InputError } from '../../errors.ts';

// A `${env.X}` stays a marker until a process needs its value, so nothing that is parsed, shown or stored can hold one.
// The marker is made of private-use characters, since braces would not parse where llama-swap allows a bare variable.
const MARKER = /\uE000(\w+)\uE001/g;

export function markVariables(text: string): string {
  return text.replace(/\$\{env\.([A-Za-z_]\w*)\}/g, '\uE000$1\uE001');
}

export function asWritten(text: string): string {
  return text.replace(MARKER, '${env.$1}');
}

export function variablesIn(text: string): string[] {
  return [...text.matchAll(MARKER)].map(([, name = '']) => name);
}

export function withValues(text: string): string {
  return text.replace(MARKER, (_marker, name: string) => {
    const value = process.env[name];
    if (value !== undefined) return value;
    throw new InputError(`The llama-swap config needs ${name}, which is not set. Export it before starting Bakeoff.`);
  });
}
