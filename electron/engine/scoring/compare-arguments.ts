import { formatList } from '#shared/format';
import type { JsonObject } from '#shared/json';
import type { Fixture } from '#shared/suite/common';
import type { Tool } from '#shared/suite/tool-call';
import type { Difference } from '#shared/verdict';
import { parametersOf } from '../trial/parameters.ts';
import { pickFields, pickRows } from '../trial/rows.ts';
import { inDeclaredType } from './declared-type.ts';
import { hasMatcher, isEmpty, matches } from './matchers.ts';

const MOST_ROWS_NAMED = 5;

/** How a call's arguments differ from the key's. None means that they are right. */
export function argumentDifferences(tool: Tool, expected: JsonObject, got: JsonObject, fixture: Fixture): Difference[] {
  const { properties, required, additionalProperties } = parametersOf(tool);
  const picking = Object.keys(tool.rows?.where ?? {});
  const wantedRows = rowsToMatch(tool, expected, fixture);
  const gotRows = pickRows(tool, got, fixture);
  const differences: Difference[] = [];
  const differ = (name: string, note?: string): void => {
    differences.push({ at: `${tool.name}.${name}`, expected: expected[name], got: got[name], note });
  };

  for (const name of new Set([...Object.keys(expected), ...required, ...Object.keys(got)])) {
    const property = Object.hasOwn(properties, name) ? properties[name] : undefined;
    const value = got[name];
    if (required.includes(name) && value === undefined) differ(name, 'the tool requires it');
    else if (wantedRows && picking.includes(name)) continue;
    else if (Object.hasOwn(expected, name)) {
      const typed = inDeclaredType(expected[name], property);
      const wanted = property?.uniqueItems && Array.isArray(typed) ? { $unordered: typed } : typed;
      if (!matches(wanted, value) && !(value == null && matches(wanted, property?.default))) differ(name);
    } else if (isEmpty(value) || picking.includes(name)) continue;
    else if (!property && additionalProperties === false) differ(name, 'the tool has no such parameter');
    else if (tool.strict_arguments && !changesNothing(name, value, property?.default, gotRows)) {
      differ(name, 'this was not asked for');
    }
  }

  if (wantedRows && !picksRightRows(tool, wantedRows, gotRows)) {
    differences.push({
      at: tool.name,
      expected: pickFields(expected, picking),
      got: pickFields(got, picking),
      note: `picks ${nameRows(gotRows)} rather than ${nameRows(wantedRows)}`,
    });
  } else if (
    tool.rows &&
    !tool.lookup &&
    differences.length === 0 &&
    gotRows.length === 0 &&
    picking.some((name) => hasMatcher(expected[name]))
  ) {
    differences.push({ at: tool.name, got: pickFields(got, picking), note: 'picks nothing' });
  }
  return differences;
}

/** The rows that the key picks, or null where its arguments are to be compared one by one. */
export function rowsToMatch(tool: Tool, expected: JsonObject, fixture: Fixture): JsonObject[] | null {
  const stated = Object.keys(tool.rows?.where ?? {}).filter((name) => Object.hasOwn(expected, name));
  if (stated.some((name) => hasMatcher(expected[name])) || (tool.lookup && stated.length === 0)) return null;
  const rows = pickRows(tool, expected, fixture);
  return rows.length > 0 ? rows : null;
}

function picksRightRows(tool: Tool, wanted: readonly JsonObject[], got: readonly JsonObject[]): boolean {
  const picked = new Set(got);
  return wanted.every((row) => picked.has(row)) && (tool.lookup || wanted.length === got.length);
}

function changesNothing(name: string, value: unknown, byDefault: unknown, rows: readonly JsonObject[]): boolean {
  return matches(byDefault, value) || (rows.length > 0 && rows.every((row) => matches(row[name], value)));
}

/** A row goes by its first field. */
function nameRows(rows: readonly JsonObject[]): string {
  const names = rows.slice(0, MOST_ROWS_NAMED).map((row) => JSON.stringify(Object.values(row)[0]));
  if (rows.length > MOST_ROWS_NAMED) names.push(`${rows.length - MOST_ROWS_NAMED} more`);
  return formatList(names) || 'nothing';
}
