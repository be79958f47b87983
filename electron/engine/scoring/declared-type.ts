import { toList } from '#shared/collections';
import { isJsonObject, type JsonObject } from '#shared/json';
import { readNumber } from './numbers.ts';

/** A key's value in the type that its parameter declares, which says whether digits are a quantity or text. */
export function inDeclaredType(expected: unknown, schema: unknown): unknown {
  const forms = formsOf(schema);
  if (Array.isArray(expected)) {
    // A list under a parameter that takes no list is a matcher's operand.
    const items = forms.find((form) => form.items)?.items ?? schema;
    return expected.map((item) => inDeclaredType(item, Array.isArray(item) ? schema : items));
  }
  if (isJsonObject(expected)) {
    const fields = forms.map((form) => form.properties).find(isJsonObject);
    const typed = ([name, inner]: [string, unknown]): [string, unknown] =>
      name === '$exactly'
        ? [name, inner]
        : [name, inDeclaredType(inner, name.startsWith('$') ? schema : fields?.[name])];
    return Object.fromEntries(Object.entries(expected).map(typed));
  }
  const types = forms.flatMap((form) => toList(form.type));
  const isQuantity = types.includes('number') || types.includes('integer');
  if (isQuantity === types.includes('string')) return expected;
  if (!isQuantity) return typeof expected === 'number' ? String(expected) : expected;
  return (typeof expected === 'string' ? readNumber(expected.replace(/^0+(?=\d)/, '')) : null) ?? expected;
}

function formsOf(schema: unknown): JsonObject[] {
  return isJsonObject(schema) ? [schema, ...toList(schema.anyOf ?? schema.oneOf).flatMap(formsOf)] : [];
}
