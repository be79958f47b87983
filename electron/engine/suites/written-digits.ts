import { type Document, isMap, isPair, isScalar, visit } from 'yaml';
import { keepDigitStrings } from '../files/documents.ts';

const TEXT_FIELD = /^(?:cases\/)?(?:id|group|(?:files|hidden|solution|expect\/files)\/.+|.+\/std(?:in|out))$/;

/** Where a suite takes text, an unquoted 1.10 stays as it was written. YAML alone would make it 1.1. */
export function keepWrittenDigits(document: Document): void {
  keepDigitStrings(document);
  const textParameters = parametersOfText(document);
  visit(document, {
    Scalar(_key, node, ancestors) {
      if (typeof node.value !== 'number' || node.source === undefined || node.source === String(node.value)) return;
      const keys = ancestors.flatMap((each) => (isPair(each) && isScalar(each.key) ? [String(each.key.value)] : []));
      const parameter = keys.includes('arguments') ? keys.findLast((key) => !key.startsWith('$')) : undefined;
      if (textParameters.has(parameter ?? '') || TEXT_FIELD.test(keys.join('/'))) node.value = node.source;
    },
  });
}

/** The names that the suite's tools declare as text or a list of texts, and never as a number. */
function parametersOfText(document: Document): Set<string> {
  const declared: { name: string; type: unknown }[] = [];
  visit(document, {
    Pair(_key, { key, value }) {
      if (!isScalar(key) || !isMap(value)) return;
      declared.push({ name: String(key.value), type: value.getIn(['items', 'type']) ?? value.get('type') });
    },
  });
  const namesOf = (...types: unknown[]): Set<string> =>
    new Set(declared.filter(({ type }) => types.includes(type)).map(({ name }) => name));
  const numeric = namesOf('number', 'integer');
  return new Set([...namesOf('string')].filter((name) => !numeric.has(name)));
}
