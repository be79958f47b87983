import { parse as parseYaml } from 'yaml';
import { attempt } from '#shared/attempt';
import { isJsonObject, type JsonObject, parseKeepingLongIntegers } from '#shared/json';
import type { Fixture } from '#shared/suite/common';
import { type Scoring, scoringOf } from '#shared/suite/scoring';
import type { ExpectedCall, Tool, ToolCallTask } from '#shared/suite/tool-call';
import { argumentsOf, type ToolCall } from '#shared/trace';
import type { Difference } from '#shared/verdict';
import { isDeeperThan } from '../files/nesting.ts';
import { parametersOf } from '../trial/parameters.ts';
import { argumentDifferences } from './compare-arguments.ts';
import { exampleOf } from './matchers.ts';
import { pairFirstFits, pairUp } from './pairing.ts';
import { differencesByText, exampleByText } from './python/by-text.ts';
import { differencesByType, exampleByType } from './python/by-type.ts';
import { isDict, parseKeepingFloats } from './python/values.ts';

/** Deeper arguments are malformed, which keeps the comparisons' recursion bounded. */
const MAX_DEPTH = 200;

interface ArgumentRule {
  differences: (tool: Tool, expected: JsonObject, got: JsonObject, fixture: Fixture) => Difference[];
  /** Arguments that a perfect model would send. */
  example: (expected: JsonObject, tool: Tool) => unknown;
}

export const argumentRules: Record<Scoring['arguments'], ArgumentRule> = {
  'by-meaning': { differences: argumentDifferences, example: (expected) => exampleOf(expected) },
  'python-text': { differences: differencesByText, example: exampleByText },
  'python-types': { differences: differencesByType, example: exampleByType },
};

export const pairingRules: Record<Scoring['pairing'], typeof pairUp> = { best: pairUp, 'first-fit': pairFirstFits };

/** A tool that is not offered has no parameters to speak of. */
export function toolNamed(task: ToolCallTask, name: string): Tool {
  const bare = { name, description: '', parameters: {}, lookup: false, strict_arguments: false };
  return task.tools.find((tool) => tool.name === name) ?? bare;
}

export function exampleArguments(task: ToolCallTask, call: ExpectedCall): unknown {
  return argumentRules[scoringOf(task).arguments].example(call.arguments, toolNamed(task, call.name));
}

/** Null where the call is malformed. */
export function readArguments(task: ToolCallTask, call: ToolCall): JsonObject | null {
  const rules = scoringOf(task);
  const readObject = (text: string): JsonObject | null => {
    const parsed = attempt(() =>
      rules.arguments === 'by-meaning' ? parseKeepingLongIntegers(text) : parseKeepingFloats(text),
    );
    return isDict(parsed) && !isDeeperThan(parsed, MAX_DEPTH) ? parsed : null;
  };
  if (rules.malformed_calls === 'void-reply') return readObject(call.arguments);
  if (rules.malformed_calls === 'fail') {
    return rules.arguments === 'by-meaning'
      ? argumentsOf(call)
      : argumentsOf(call) && readObject(call.arguments.trim() || '{}');
  }
  const text = call.arguments.trim();
  if (text.startsWith('{')) return readObject(text.replace(/\}["\s]+$/, '}'));
  const [first] = Object.keys(parametersOf(toolNamed(task, call.name)).properties);
  if (first === undefined) return {};
  const value = attempt((): unknown => parseYaml(text, { version: '1.1', logLevel: 'error', maxAliasCount: 0 }));
  return { [first]: value === undefined ? text : value };
}

/** Inspect AI's scorers see unreadable arguments under the key `_raw`, so a call that has that key passes for one. */
export function isWellFormed(task: ToolCallTask, call: { name: string; arguments: JsonObject | null }): boolean {
  if (call.name === '' || !isJsonObject(call.arguments)) return false;
  return scoringOf(task).malformed_calls !== 'repair' || !('_raw' in call.arguments);
}
