import type { Configuration } from './configuration.ts';
import { formatCount, formatMebibytes, plural } from './format.ts';
import type { Hardware } from './hardware.ts';
import type { JsonObject } from './json.ts';
import { describeFilters } from './llama-swap.ts';

export function describeMachine({ gpus, driver, cpu, cores, memoryMiB, os }: Hardware): string {
  const cards = gpus.map(({ name, totalMiB }) => (totalMiB === null ? name : `${name} (${formatMebibytes(totalMiB)})`));
  const graphics = cards.length > 0 ? `${cards.join(', ')}, driver ${driver}` : 'No NVIDIA GPU';
  return `${graphics}; ${cpu}, ${plural(cores, 'core')}, ${formatMebibytes(memoryMiB)}; ${os}`;
}

const WEIGHTS: Record<Configuration['kind'], string> = {
  gguf: 'Unknown',
  endpoint: 'Not verified: someone else runs this server',
  'llama-swap': 'Not verified: its command names no file on this machine',
  simulated: 'None: this contestant is simulated',
};

export function describeSettings(values: JsonObject): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}=${JSON.stringify(value)}`)
    .join(', ');
}

/** A configuration as labelled lines, for screens and reports alike. */
export function describeConfiguration(configuration: Configuration): [label: string, value: string][] {
  const { kind, sha256, address, model, reported, build, args, template, context, gpuLayers, sampling, harness } =
    configuration;
  const lines: [string, string | null][] = [
    ['Weights', sha256 ? `SHA-256 ${sha256}` : WEIGHTS[kind]],
    ['Address', address],
    ['Model', model],
    ['Reported as', reported],
    ['Server build', build],
    ['Arguments', args.join(' ')],
    ['Template hash', template],
    ['Context', context === null ? null : `${formatCount(context)} tokens`],
    ['Layers on GPU', gpuLayers],
    ['Sampling', describeSettings(sampling)],
    ['llama-swap filters', configuration.filters ? describeFilters(configuration.filters) || 'None' : null],
    ['Harness', describeSettings(harness)],
  ];
  return lines.flatMap(([label, value]): [string, string][] => (value ? [[label, value]] : []));
}
