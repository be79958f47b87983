import type { JsonObject } from '#shared/json';
import type { Tool } from '#shared/suite/tool-call';

export interface BenchSuite {
  name: string;
  system: string;
  tools: Pick<Tool, 'name' | 'description' | 'parameters'>[];
  /** One request each. It passes on exactly one call, to this tool, with at least these arguments. */
  cases: { id: string; prompt: string; call: { name: string; arguments: JsonObject } }[];
}

/** What every tool is given to do. */
export interface Work {
  suites: BenchSuite[];
  runs: number;
  sampling: { temperature: number; max_tokens: number };
}

export function trialsIn({ suites, runs }: Work) {
  return suites.flatMap(({ cases }) => cases).length * runs;
}
