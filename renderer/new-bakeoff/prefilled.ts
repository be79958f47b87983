import type { BakeoffFileInput } from '#shared/bakeoff-file';
import { parseEntryReference } from '#shared/llama-swap';
import { nameFromPath } from './contestant-card.tsx';

/** The file with what an address adds to it: each `model` with every `arg`, each llama-swap `entry`, each `suite`, and a `context`. */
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
  for (const written of params.getAll('entry')) {
    const [, context, reference = ''] = /^(\d+)@(.*)/.exec(written) ?? [];
    const { config, model } = parseEntryReference(reference) ?? {};
    if (!model || contestants.some((each) => each.llama_swap === config && each.model === model)) continue;
    contestants.push({ name: model, llama_swap: config, model, context: Number(context) });
  }
  const suites = [...new Set([...file.suites, ...params.getAll('suite')])];
  return { ...file, contestants, suites, context: Number(params.get('context')) || file.context };
}
