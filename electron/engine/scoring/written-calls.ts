import { isJsonObject, type JsonObject, tryParseJson } from '#shared/json';

/** A call that arrived as text. Its parts are null where they cannot be made out. */
export interface WrittenCall {
  name: string | null;
  arguments: JsonObject | null;
}

const CALL_MARKUP =
  /<\|?(?:tool[_▁]calls?(?:[_▁]begin)?|function_calls?|python_tag)\|?>|<function[= ]|<invoke name=|\[TOOL_(?:CALLS|REQUEST)\]|to=functions\./i;
const XML_CALL =
  /<(?:function|invoke)(?:=| name=)"?([\w.-]+)"?>((?:(?!<(?:function|invoke)[= ])[^]){0,20000}?)<\/(?:function|invoke)>/g;
const XML_PARAMETER = /<parameter(?:=| name=)"?([\w.-]+)"?>([^]*?)<\/parameter>/g;
const TAGGED_PARAMETER = /<(\w{1,64})>([^<]*)<\/\1>/g;
const NAMED_CALL =
  /(?<![\w-])([\w-]+)(?:\(([^()]{0,2000})\)|(?:\[ARGS\]|\s{1,4}Action Input: ?|\s{0,4})(\{[^{}]{0,2000}\})|((?: [\w-]+="[^"]{0,500}")+) ?\/?>)/g;
const KEYWORD = /(\w{1,64})"? ?[=:] ?("[^"]*"|'[^']*'|\[[^\]]*\]|[^,\s]+)/g;

/** Whether the text holds a chat template's own call markup, which prose about a tool never does. */
export function hasCallMarkup(text: string): boolean {
  return CALL_MARKUP.test(text);
}

/** Calls written as JSON, XML or Python-style text. Merely naming a tool is not a call. */
export function findWrittenCalls(text: string, toolNames: readonly string[]): WrittenCall[] {
  if (toolNames.length === 0) return [];
  for (const find of [jsonCalls, xmlCalls, taggedCalls, namedCalls]) {
    const calls = find(text, toolNames);
    if (calls.length > 0) return calls;
  }
  const brokenJson = /["'](?:name|tool|function)["'] ?: ?["']([\w.-]+)["']/.exec(text)?.[1];
  const name = brokenJson !== undefined && toolNames.includes(brokenJson) ? brokenJson : null;
  return name !== null || hasCallMarkup(text) ? [{ name, arguments: null }] : [];
}

function jsonCalls(text: string, toolNames: readonly string[]): WrittenCall[] {
  const callsIn = (value: unknown, depth: number): WrittenCall[] => {
    if (typeof value !== 'object' || value === null || depth > 4) return [];
    if (isJsonObject(value)) {
      const name = [value.name, value.tool, value.function, value.action].find((each) => typeof each === 'string');
      const written = value.arguments ?? value.parameters ?? value.args ?? value.input;
      const args = typeof written === 'string' ? tryParseJson(written) : written;
      if (
        name !== undefined &&
        (toolNames.includes(name) ||
          'arguments' in value ||
          (isJsonObject(value.parameters) && !('properties' in value.parameters)))
      ) {
        return [{ name, arguments: isJsonObject(args) ? args : {} }];
      }
      const [only, ...others] = Object.entries(value);
      if (only && others.length === 0 && toolNames.includes(only[0]) && isJsonObject(only[1])) {
        return [{ name: only[0], arguments: only[1] }];
      }
    }
    return Object.values(value).flatMap((inner) => callsIn(inner, depth + 1));
  };
  return bracedSpans(text).flatMap((span) => callsIn(parseLoosely(span), 0));
}

/** The outermost balanced `{…}` spans, in one pass. */
function bracedSpans(text: string): string[] {
  const spans: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: token, index } of text.matchAll(/(?<!\\)"(?:[^"\\\n]|\\.){0,2000}"(?=\s*[:,}\]])|[{}]/g)) {
    if (token === '{' && depth++ === 0) start = index;
    else if (token === '}' && depth > 0 && --depth === 0) spans.push(text.slice(start, index + 1));
  }
  return spans;
}

function xmlCalls(text: string): WrittenCall[] {
  return [...text.matchAll(XML_CALL)].map(([, name = '', body = '']) => ({
    name,
    arguments: argumentsIn(body, XML_PARAMETER),
  }));
}

/** As in `<set_light><room>hall</room></set_light>`. */
function taggedCalls(text: string, toolNames: readonly string[]): WrittenCall[] {
  return toolNames.flatMap((name) => {
    const [start, end] = [text.indexOf(`<${name}>`), text.indexOf(`</${name}>`)];
    return start === -1 || end < start
      ? []
      : [{ name, arguments: argumentsIn(text.slice(start + name.length + 2, end), TAGGED_PARAMETER) }];
  });
}

/** JSON, or the same in Python's quotes. */
function parseLoosely(text: string): unknown {
  return tryParseJson(text) ?? tryParseJson(text.replaceAll("'", '"'));
}

function namedCalls(text: string, toolNames: readonly string[]): WrittenCall[] {
  const bare = text.replace(/^[\s`[]+|[\s`\]]{1,20}$/g, '');
  return [...text.matchAll(NAMED_CALL)].flatMap(([whole, name = '', parenthesised, braced, attributes]) => {
    const body = parenthesised ?? braced ?? attributes ?? '';
    const isCall = toolNames.includes(name) && (bare === whole || /[="':\d]/.test(body));
    return isCall ? [{ name, arguments: argumentsIn(body, KEYWORD) }] : [];
  });
}

function argumentsIn(body: string, pair: RegExp): JsonObject {
  const json = tryParseJson(body);
  if (isJsonObject(json)) return json;
  const valueOf = (written: string): unknown => parseLoosely(written) ?? written;
  return Object.fromEntries([...body.matchAll(pair)].map(([, name = '', value = '']) => [name, valueOf(value.trim())]));
}
