import type { JsonObject } from '#shared/json';
import { scoringOf } from '#shared/suite/scoring';
import type { ExpectedCall, ToolCallTask } from '#shared/suite/tool-call';
import type { Step } from '#shared/trace';
import type { Difference } from '#shared/verdict';
import { pickRows } from '../trial/rows.ts';
import { rowsToMatch } from './compare-arguments.ts';
import { argumentRules, pairingRules, readArguments, toolNamed } from './rules.ts';

export interface MadeCall {
  name: string;
  /** Null where the call is malformed. */
  arguments: JsonObject | null;
  step: number;
}

export interface CallComparison {
  isMet: boolean;
  /** Calls of the right tool with the wrong arguments. */
  mismatched: { made: MadeCall; differences: Difference[] }[];
  missing: ExpectedCall[];
  /** Never a lookup: looking is free. */
  unexpected: MadeCall[];
}

export function madeCalls(task: ToolCallTask, steps: readonly Step[]): MadeCall[] {
  return steps.flatMap(({ reply }, step) =>
    reply.calls.map((call) => ({ name: call.name, arguments: readArguments(task, call), step })),
  );
}

export function isLookup(task: ToolCallTask, name: string): boolean {
  return task.tools.some((tool) => tool.lookup && tool.name === name);
}

/** Sets the calls made against the calls of one key, in any order. */
export function compareCalls(
  task: ToolCallTask,
  expected: readonly ExpectedCall[],
  made: readonly MadeCall[],
): CallComparison {
  const rules = scoringOf(task);
  const { differences: compare } = argumentRules[rules.arguments];
  const differencesOf = (wanted: ExpectedCall, call: MadeCall): Difference[] | null =>
    wanted.name === call.name
      ? compare(toolNamed(task, call.name), wanted.arguments, call.arguments ?? {}, task.fixture)
      : null;
  const partners = pairingRules[rules.pairing](
    expected,
    made,
    (wanted, call) =>
      (!!call.arguments || rules.malformed_calls === 'repair') && differencesOf(wanted, call)?.length === 0,
  );
  const spare = new Set(made.filter((_call, index) => !partners.includes(index)));
  const unmet = expected.filter((wanted, index) => partners[index] === -1 && !isCoveredByLookups(task, wanted, made));

  const mismatched: CallComparison['mismatched'] = [];
  const missing: ExpectedCall[] = [];
  for (const wanted of unmet) {
    const [nearest] = [...spare]
      .flatMap((call) => {
        const differences = differencesOf(wanted, call);
        return differences ? [{ made: call, differences }] : [];
      })
      .sort((a, b) => a.differences.length - b.differences.length);
    if (nearest) {
      mismatched.push(nearest);
      spare.delete(nearest.made);
    } else missing.push(wanted);
  }
  const unexpected = [...spare].filter((call) => !isLookup(task, call.name));
  return { isMet: unmet.length === 0 && unexpected.length === 0, mismatched, missing, unexpected };
}

/** Several narrow lookups are as good as one wide one, and one wide one serves several keys. */
function isCoveredByLookups(task: ToolCallTask, wanted: ExpectedCall, made: readonly MadeCall[]): boolean {
  const tool = task.tools.find(({ name, lookup }) => lookup && name === wanted.name);
  const rows = tool && rowsToMatch(tool, wanted.arguments, task.fixture);
  if (!tool || !rows) return false;
  const isOnlyPicking = Object.keys(wanted.arguments).every((name) => name in (tool.rows?.where ?? {}));
  const seen = new Set(
    made.flatMap((call) =>
      call.name === tool.name && call.arguments ? pickRows(tool, call.arguments, task.fixture) : [],
    ),
  );
  return isOnlyPicking && rows.every((row) => seen.has(row));
}
