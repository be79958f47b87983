import { z } from 'zod';
import { agentSuiteSchema, type AgentTask } from './suite/agent.ts';
import { codeSuiteSchema, type CodeTask } from './suite/code.ts';
import { fixtureSchema, name } from './suite/common.ts';
import { harborSuiteSchema, type HarborTask } from './suite/harbor.ts';
import { toolCallSuiteSchema, type ToolCallTask } from './suite/tool-call.ts';

const clockSchema = z
  .string()
  .transform((written) => written.replace(' ', 'T'))
  .pipe(z.iso.datetime({ local: true, error: 'Write the year first, as in 2026-03-24T09:30.' }));

const editorHint = { $schema: z.string().optional() };

function inlineOrFile<Case extends z.ZodType>(
  cases: z.ZodArray<Case>,
): z.ZodUnion<readonly [z.ZodString, z.ZodArray<Case>]> {
  return z.union([name, cases.min(1)]).describe('The cases, or an NDJSON file holding them.');
}

export const suiteFileSchema = z.discriminatedUnion(
  'kind',
  [
    toolCallSuiteSchema.extend({
      ...editorHint,
      clock: clockSchema.optional().describe('The frozen time, shown where `system` has {{clock}}.'),
      fixture: z
        .union([name, fixtureSchema])
        .default({})
        .describe('Tables of rows, or a YAML or JSON file holding them.'),
      cases: inlineOrFile(toolCallSuiteSchema.shape.cases),
    }),
    codeSuiteSchema.extend({ ...editorHint, cases: inlineOrFile(codeSuiteSchema.shape.cases) }),
    agentSuiteSchema.extend({ ...editorHint, cases: inlineOrFile(agentSuiteSchema.shape.cases) }),
  ],
  { error: (issue) => (issue.code === 'invalid_union' ? 'Use "tool-call", "code" or "agent".' : undefined) },
);

const domain = { domain: z.string() };

/** A suite with its files read and its system prompt filled in. A bakeoff stores this form. */
export const suiteSchema = z.discriminatedUnion('kind', [
  toolCallSuiteSchema.extend(domain),
  codeSuiteSchema.extend(domain),
  agentSuiteSchema.extend(domain),
  harborSuiteSchema.extend(domain),
]);

export type Suite = z.infer<typeof suiteSchema>;
export type Case = Suite['cases'][number];

/** One case with all that it takes from its suite. */
export type Task = ToolCallTask | CodeTask | AgentTask | HarborTask;

export function tasksOf(suite: Suite): Task[] {
  const systemOf = (suiteCase: Case): string | undefined => suiteCase.system ?? suite.system;
  switch (suite.kind) {
    case 'tool-call':
      return suite.cases.map((each) => ({
        ...each,
        kind: suite.kind,
        system: systemOf(each),
        tools: each.tools ?? suite.tools,
        fixture: suite.fixture,
        tool_choice: suite.tool_choice,
        scoring: suite.scoring,
      }));
    case 'code':
      return suite.cases.map((each) => ({ ...each, kind: suite.kind, system: systemOf(each), fixture: {} }));
    case 'harbor':
      return suite.cases.map((each) => ({ ...each, kind: suite.kind, fixture: {} }));
    case 'agent':
      return suite.cases.map((each) => ({
        ...each,
        kind: suite.kind,
        system: systemOf(each),
        tools: each.tools ?? suite.tools,
        kpi_weights: suite.kpi_weights,
        fixture: { files: Object.entries(each.files).map(([path, content]) => ({ path, content })) },
      }));
  }
}

/** What a trial is judged against, as its author wrote it, for showing to a person. */
export function writtenKeysOf(task: Task): unknown[] {
  if (task.kind === 'harbor') return [{ reward: 1 }];
  if (task.kind === 'code') return task.checks;
  return task.kind === 'agent' ? [task.expect] : [task.expect, ...task.alternatives];
}
