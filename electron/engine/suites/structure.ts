import { existsSync, realpathSync } from 'node:fs';
import { toList } from '#shared/collections';
import type { JsonObject } from '#shared/json';
import { type Suite, tasksOf } from '#shared/suite';
import type { AgentTask } from '#shared/suite/agent';
import { type Key, keysOf, type Tool, type ToolCallCase, type ToolCallSuite } from '#shared/suite/tool-call';
import { messageOf } from '../errors.ts';
import { isWithin } from '../trial/agent/paths.ts';
import { checkMounts, holds } from '../trial/sandbox/mounts.ts';
import { suggest } from '../files/suggest.ts';
import type { Path, Problem } from '../files/validate.ts';
import { matcherProblems } from '../scoring/matchers.ts';
import { conditionOf } from '../trial/rows.ts';

/** Mistakes that would make a suite's scores meaningless, so that it is refused before any model loads. */
export function structuralProblems(suite: Suite, answerFiles: readonly string[] = []): Problem[] {
  if (suite.cases.length === 0) return [{ path: ['cases'], message: 'There are no cases. Add one.' }];
  const ids = suite.cases.map(({ id }) => id);
  const ofKind =
    suite.kind === 'tool-call'
      ? [
          ...toolProblems(suite.tools, suite, ['tools']),
          ...suite.cases.flatMap((each, index) => caseProblems(each, suite, ['cases', index])),
        ]
      : tasksOf(suite).flatMap((task, index) => [
          ...('mounts' in task ? mountProblems(task.mounts, answerFiles, ['cases', index, 'mounts']) : []),
          ...(task.kind === 'agent' ? scenarioProblems(task, ['cases', index]) : []),
        ]);
  return [...repeatedNames(ids, (index) => ['cases', index, 'id']), ...ofKind];
}

export function repeatedNames(names: readonly string[], pathOf: (index: number) => Path): Problem[] {
  const seen = new Set<string>();
  return names.flatMap((name, index) => {
    const isRepeat = seen.has(name);
    seen.add(name);
    return isRepeat ? [{ path: pathOf(index), message: `"${name}" is used twice. Rename one.` }] : [];
  });
}

export function keyPath(index: number): Path {
  return index === 0 ? ['expect'] : ['alternatives', index - 1];
}

/** A misspelt field would silently pick or show nothing. An empty table says nothing about its fields. */
export function unknownFields(fields: readonly string[], table: readonly JsonObject[], path: Path): Problem[] {
  const unknown = fields.filter((field) => table.length > 0 && !table.some((row) => field in row));
  return unknown.map((field) => ({
    path,
    message: `No row has a field "${field}". ${suggest(field, [...new Set(table.flatMap(Object.keys))])}`,
  }));
}

function toolProblems(tools: readonly Tool[], suite: ToolCallSuite, path: Path): Problem[] {
  const tables = Object.keys(suite.fixture);
  const names = tools.map(({ name }) => name);
  const problems = repeatedNames(names, (index) => [...path, index, 'name']);
  for (const [index, { rows, effect }] of tools.entries()) {
    const addsTo = typeof effect === 'object' && 'to' in effect ? effect.to : undefined;
    for (const [key, table] of Object.entries({ rows: rows?.from, effect: addsTo })) {
      if (table === undefined || tables.includes(table)) continue;
      problems.push({
        path: [...path, index, key],
        message: `The fixture has no table "${table}". ${suggest(table, tables)}`,
      });
    }
    if (rows) {
      const compared = Object.values(rows.where).flatMap((condition) => toList(conditionOf(condition).field));
      const fields = [...compared, ...Object.keys(rows.only), ...toList(rows.sort ?? [])];
      problems.push(...unknownFields(fields, suite.fixture[rows.from] ?? [], [...path, index, 'rows']));
    }
    if (effect && !addsTo && !rows) {
      problems.push({ path: [...path, index, 'effect'], message: 'Add `rows` to say what it acts on.' });
    }
  }
  return problems;
}

function caseProblems(suiteCase: ToolCallCase, suite: ToolCallSuite, path: Path): Problem[] {
  const tools = suiteCase.tools ?? suite.tools;
  return [
    ...toolProblems(suiteCase.tools ?? [], suite, [...path, 'tools']),
    ...keysOf(suiteCase).flatMap((key, index) => keyProblems(key, tools, [...path, ...keyPath(index)])),
  ];
}

function keyProblems(key: Key, tools: readonly Tool[], path: Path): Problem[] {
  const names = tools.map(({ name }) => name);
  return key.calls.flatMap((call, index) => {
    const messages = names.includes(call.name)
      ? matcherProblems(call.arguments)
      : [`The case offers no tool "${call.name}". ${suggest(call.name, names)}`];
    return messages.map((message) => ({ path: [...path, 'calls', index], message }));
  });
}

function mountProblems(mounts: string[], answerFiles: readonly string[], path: Path): Problem[] {
  for (const mount of mounts.filter((each) => existsSync(each))) {
    const shown = answerFiles.find((file) => existsSync(file) && holds(realpathSync(mount), realpathSync(file)));
    if (shown)
      return [{ path, message: `Mounting ${mount} would show ${shown} to the model. List only what it needs.` }];
  }
  try {
    checkMounts(mounts);
    return [];
  } catch (error) {
    return [{ path, message: messageOf(error) }];
  }
}

function scenarioProblems(task: AgentTask, path: Path): Problem[] {
  const files = Object.keys(task.files);
  const absent = (key: 'protected' | 'must_read'): Problem[] =>
    task[key]
      .filter((written) => !files.some((file) => (key === 'protected' ? isWithin(written, file) : written === file)))
      .map((written) => ({
        path: [...path, key],
        message: `The workspace has no "${written}". ${suggest(written, files)}`,
      }));
  return [...absent('protected'), ...absent('must_read')];
}
