import { formatList } from '#shared/format';
import type { JsonObject } from '#shared/json';
import type { Fixture } from '#shared/suite/common';
import type { Tool } from '#shared/suite/tool-call';
import { applyChange } from '#shared/fixture-state';
import type { Change } from '#shared/trace';
import { isEmpty } from '../scoring/matchers.ts';
import { parametersOf } from './parameters.ts';
import { pickFields, pickRows } from './rows.ts';

export interface ToolOutcome {
  value: unknown;
  isError: boolean;
  changes: Change[];
  fixture: Fixture;
}

export function toolError(error: string, fixture: Fixture): ToolOutcome {
  return { value: { success: false, error }, isError: true, changes: [], fixture };
}

/** Runs a tool that a suite describes as data. The fixture is never changed in place, so trials can share it. */
export function runFixtureTool(tool: Tool, args: JsonObject, fixture: Fixture): ToolOutcome {
  const missing = parametersOf(tool).required.filter((name) => args[name] == null);
  if (missing.length > 0) return toolError(`Got ${JSON.stringify(args)}, which lacks ${formatList(missing)}.`, fixture);
  const rows = pickRows(tool, args, fixture);
  if (tool.lookup && tool.rows) {
    const result = rows.map((row) => pickFields(row, tool.rows?.show));
    return { value: tool.result ?? { success: true, result }, isError: false, changes: [], fixture };
  }
  if (tool.rows && rows.length === 0) return toolError(`Nothing matches ${JSON.stringify(args)}.`, fixture);
  const changes = changesOf(tool, args, rows, fixture);
  return {
    value: tool.result ?? { success: true },
    isError: false,
    changes,
    fixture: changes.reduce(applyChange, fixture),
  };
}

function changesOf({ effect, rows: query }: Tool, args: JsonObject, rows: JsonObject[], fixture: Fixture): Change[] {
  if (typeof effect === 'object' && 'add' in effect) {
    return [{ table: effect.to, index: fixture[effect.to]?.length ?? 0, before: null, after: fill(effect.add, args) }];
  }
  if (!effect || !query) return [];
  const changes = rows.map((before) => ({
    table: query.from,
    index: fixture[query.from]?.indexOf(before) ?? -1,
    before,
    after: effect === 'remove' ? null : { ...before, ...fill(effect.set, args) },
  }));
  // Last row first, so that a removal does not shift the rows still to come.
  return changes.sort((a, b) => b.index - a.index);
}

function fill(template: JsonObject, args: JsonObject): JsonObject {
  const entries = Object.entries(template).flatMap(([field, value]): [string, unknown][] => {
    const name = typeof value === 'string' ? /^\{(\w+)\}$/.exec(value)?.[1] : undefined;
    if (name === undefined) return [[field, value]];
    return isEmpty(args[name]) ? [] : [[field, args[name]]];
  });
  return Object.fromEntries(entries);
}
