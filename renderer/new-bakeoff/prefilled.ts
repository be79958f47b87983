import type { BakeoffFileInput } from '#shared/bakeoff-file';
import { nameFromPath } from './contestant-card.tsx';

/** The file with what an address adds to it: each `model` with every `arg`, each `suite`, and a `context`. */
export function prefilled(file: BakeoffFileInput, params: URLSearchParams): BakeoffFileInput {
  const args = params.getAll('arg');
  const contestants = [...file.contestants];
  for (const gguf of params.getAll('model')) {
    if (contestants.some((each) => each.gguf === gguf && String(each.args ?? []) === String(args))) continue;
    let name = nameFromPath(gguf);
    const names = new Set(contestants.map((each) => each.name));
    for (let copy = 2; names.has(name); copy++) name = `${nameFromPath(gguf)} (${copy})`;
    contestants.push({ name, gguf, args });
  }
  const suites = [...new Set([...file.suites, ...params.getAll('suite')])];
  return { ...file, contestants, suites, context: Number(params.get('context')) || file.context };
}
