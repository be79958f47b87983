import { Ajv, type ValidateFunction } from 'ajv';
import { canonicalJson, isJsonObject, isLongInteger, jsonObjectSchema } from '#shared/json';
import { scoringOf } from '#shared/suite/scoring';
import { type ExpectedCall, type Key, keysOf, type Tool, type ToolCallTask } from '#shared/suite/tool-call';
import { messageOf } from '../errors.ts';
import { suggest } from '../files/suggest.ts';
import type { Problem } from '../files/validate.ts';
import { ANY_VALUE, exampleOf, hasMatcher, otherOptions } from '../scoring/matchers.ts';
import { withPlainNumbers } from '../scoring/python/values.ts';
import { exampleArguments } from '../scoring/rules.ts';
import { scoreToolCalls } from '../scoring/score-tool-calls.ts';
import { parametersOf } from '../trial/parameters.ts';
import { replay } from '../trial/replay.ts';
import { conditionOf, pickRows } from '../trial/rows.ts';
import { referenceReplies } from './reference.ts';
import { keyPath } from './structure.ts';

const schemaProblems = schemaChecker();

/** What is wrong with a tool-call case's keys. Paths start at the case. */
export async function checkKeys(task: ToolCallTask): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const [place, key] of keysOf(task).entries()) {
    const ofCalls = key.calls.flatMap((call) => {
      const tool = task.tools.find(({ name }) => name === call.name);
      if (!tool) return [];
      return [
        ...new Set(
          variantsOf(task, call).flatMap((each) => [...schemaProblems(tool, each), ...unknownNames(task, tool, each)]),
        ),
      ];
    });
    // A call that is run repeats the schema's complaint as its error.
    const isSettled = ofCalls.length > 0 && scoringOf(task).requests !== 'one';
    const messages = isSettled ? ofCalls : [...ofCalls, ...(await replayProblems(task, key, place))];
    problems.push(...messages.map((message) => ({ path: keyPath(place), message })));
  }
  return problems;
}

function variantsOf(task: ToolCallTask, call: ExpectedCall): ExpectedCall[] {
  if (scoringOf(task).arguments !== 'by-meaning') {
    return [{ ...call, arguments: jsonObjectSchema.parse(withPlainNumbers(exampleArguments(task, call))) }];
  }
  const others = Object.entries(call.arguments).flatMap(([name, value]) =>
    otherOptions(value).map((option) => ({ ...call, arguments: { ...call.arguments, [name]: option } })),
  );
  return [call, ...others];
}

async function replayProblems(task: ToolCallTask, key: Key, place: number): Promise<string[]> {
  const replies = referenceReplies(task, key);
  const trace = await replay(task, replies);
  const verdict = scoreToolCalls(task, trace);
  const subject = place === 0 ? 'The reference answer' : `Alternative ${place}`;
  if (verdict.outcome !== 'pass') {
    // Its difference from the other keys says nothing about why this one fails.
    const alone = scoreToolCalls({ ...task, expect: key, alternatives: [] }, trace);
    return [`${subject} cannot pass: ${alone.summary || verdict.summary}`];
  }
  const error = trace.steps.flatMap(({ results }) => results).find(({ isError }) => isError);
  if (error) return [`${subject} gets an error from its tool: ${error.content}`];
  const earlier = keysOf(task).slice(0, place);
  const isRepeat = earlier.some((other) => canonicalJson(other) === canonicalJson(key));
  return isRepeat ? [`${subject} is unreachable: it repeats an earlier key.`] : [];
}

function schemaChecker(): (tool: Tool, call: ExpectedCall) => string[] {
  const ajv = new Ajv({ strict: false, allErrors: true, validateFormats: false, verbose: true, addUsedSchema: false });
  const compile = ({ $schema: _dialect, ...schema }: Tool['parameters']): ValidateFunction => ajv.compile(schema);
  const compiled = new WeakMap<Tool, ValidateFunction>();
  return (tool, call) => {
    const known = Object.keys(parametersOf(tool).properties);
    const unknown = Object.keys(call.arguments).filter((name) => !known.includes(name));
    if (unknown.length > 0)
      return unknown.map((name) => `${tool.name} has no parameter "${name}". ${suggest(name, known)}`);
    try {
      const validator = compiled.get(tool) ?? compile(tool.parameters);
      compiled.set(tool, validator);
      validator(exampleOf(call.arguments));
      return (validator.errors ?? [])
        .filter(({ data }) => data !== ANY_VALUE && !(typeof data === 'string' && isLongInteger(data)))
        .map(({ instancePath, message }) => `The key does not fit the schema: ${tool.name}${instancePath} ${message}.`);
    } catch (error) {
      return [`The parameters of ${tool.name} are not a JSON Schema: ${messageOf(error)}`];
    }
  };
}

/** A range may rightly be empty; a name may not. */
function unknownNames(task: ToolCallTask, tool: Tool, call: ExpectedCall): string[] {
  const { rows } = tool;
  const example = exampleOf(call.arguments);
  if (!rows || !isJsonObject(example)) return [];
  return Object.entries(rows.where).flatMap(([name, condition]) => {
    if (conditionOf(condition).is !== 'equal' || example[name] === undefined || hasMatcher(call.arguments[name]))
      return [];
    if (parametersOf(tool).properties[name]?.enum) return [];
    const alone = { ...tool, rows: { ...rows, where: { [name]: condition } } };
    const exists = pickRows(alone, example, task.fixture).length > 0;
    return exists ? [] : [`Nothing in "${rows.from}" has the ${name} ${JSON.stringify(example[name])}.`];
  });
}
