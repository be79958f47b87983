import { toList } from '#shared/collections';
import type { JsonObject } from '#shared/json';
import { memoFor } from '#shared/memo';
import type { Fixture } from '#shared/suite/common';
import type { RowQuery, Tool } from '#shared/suite/tool-call';
import { isEmpty } from '../scoring/matchers.ts';
import { compareScalars, isSameScalar, isScalar, plainText, type Scalar } from '../scoring/spelling.ts';
import { parametersOf } from './parameters.ts';

type Condition = Exclude<RowQuery['where'][string], string>;
type Rows = readonly JsonObject[];

const comparisons: Record<Condition['is'], (field: Scalar, argument: Scalar) => boolean> = {
  equal: isSameScalar,
  containing: (field, argument) => plainText(field).includes(plainText(argument)),
  'at-least': (field, argument) => (compareScalars(field, argument) ?? -1) >= 0,
  'at-most': (field, argument) => (compareScalars(field, argument) ?? 1) <= 0,
};

/** The fixture rows that a call reads or acts on. They are the fixture's own objects, so they compare by identity. */
export function pickRows(tool: Tool, args: JsonObject, fixture: Fixture): JsonObject[] {
  const query = tool.rows;
  if (!query) return [];
  const { properties } = parametersOf(tool);
  let rows: Rows = fixture[query.from] ?? [];
  for (const [field, allowed] of Object.entries(query.only)) rows = keep(rows, { field, is: 'equal' }, allowed);
  for (const [name, condition] of Object.entries(query.where)) {
    const value = isEmpty(args[name]) ? properties[name]?.default : args[name];
    if (!isEmpty(value)) rows = keep(rows, conditionOf(condition), value);
  }
  const { sort } = query;
  if (sort)
    rows = rows.toSorted((a, b) => compareScalars(a[sort], b[sort]) ?? String(a[sort]).localeCompare(String(b[sort])));
  return rows.slice(0, query.limit);
}

export function conditionOf(written: RowQuery['where'][string]): Condition {
  return typeof written === 'string' ? { field: written, is: 'equal' } : written;
}

export function pickFields(row: JsonObject, fields: readonly string[] | undefined): JsonObject {
  return fields ? Object.fromEntries(fields.filter((field) => field in row).map((field) => [field, row[field]])) : row;
}

const MOST_ANSWERS = 500;
/** Every trial of a suite asks its tables much the same questions, and a table is never changed in place. */
const remembered = memoFor<Rows, Rows>(MOST_ANSWERS);

function keep(rows: Rows, { field, is }: Condition, value: unknown): Rows {
  const wanted = toList(value).filter(isScalar);
  return remembered(rows, [field, is, wanted], () =>
    rows.filter((row) =>
      toList(field).some((name) =>
        toList(row[name]).some((held) => isScalar(held) && wanted.some((one) => comparisons[is](held, one))),
      ),
    ),
  );
}
