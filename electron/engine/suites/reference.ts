import { toList } from '#shared/collections';
import { shellWord } from '#shared/shell';
import type { AgentTask, Move } from '#shared/suite/agent';
import type { CodeTask } from '#shared/suite/code';
import { scoringOf } from '#shared/suite/scoring';
import type { Key, ToolCallTask } from '#shared/suite/tool-call';
import type { Reply, ToolCall } from '#shared/trace';
import { stringifyKeepingFloats } from '../scoring/python/values.ts';
import { exampleArguments } from '../scoring/rules.ts';

export type ScriptedReply = Pick<Reply, 'text' | 'calls'>;

/** What a perfect model would send for a key: its calls, one at a time where the case allows, then its text. */
export function referenceReplies(task: ToolCallTask, key: Key): ScriptedReply[] {
  const wanted = key.any_call ? task.tools.slice(0, 1).map(({ name }) => ({ name, arguments: {} })) : key.calls;
  const calls = wanted.map((call, index): ToolCall => ({
    id: `call_${index}`,
    name: call.name,
    arguments: stringifyKeepingFloats(exampleArguments(task, call)),
  }));
  if (scoringOf(task).requests === 'one') return [{ text: calls.length > 0 ? '' : referenceText(key), calls }];
  return [...calls.map((call) => ({ text: '', calls: [call] })), { text: referenceText(key), calls: [] }];
}

function referenceText({ answer, reply }: Key): string {
  if (answer !== undefined && typeof answer !== 'object') return String(answer);
  if (answer && 'any_of' in answer) return String(answer.any_of[0]);
  const facts =
    answer && (Array.isArray(answer.contains) ? answer.contains : [answer.contains]).map((one) => toList(one)[0]);
  const manner = { question: 'Could you say which you mean?', refusal: 'Sorry, I cannot do that.' };
  return [facts?.join('; '), reply && manner[reply]].filter(Boolean).join('\n') || 'Happy to help.';
}

/** The solutions that a code or agent case carries, as replies. */
export function scriptsOf(task: CodeTask | AgentTask): {
  reference: ScriptedReply[] | undefined;
  wrong: ScriptedReply[][];
} {
  const script = (solution: string | Move[]): ScriptedReply[] => {
    if (typeof solution === 'string') return [{ text: `\`\`\`python\n${solution}\n\`\`\``, calls: [] }];
    return solution.map((move, index) =>
      typeof move === 'string'
        ? { text: move, calls: [] }
        : { text: '', calls: [{ id: `call_${index}`, name: move.tool, arguments: JSON.stringify(move.arguments) }] },
    );
  };
  const reference = task.reference ?? (task.kind === 'agent' && task.solution ? movesTo(task.solution) : undefined);
  return { reference: reference === undefined ? undefined : script(reference), wrong: task.wrong.map(script) };
}

function movesTo(solution: Record<string, string | null>): Move[] {
  const edits = Object.entries(solution).map(([path, content]): Move =>
    content === null
      ? { tool: 'run', arguments: { command: `rm -- ${shellWord(path)}` } }
      : { tool: 'write_file', arguments: { path, content } },
  );
  return [...edits, 'Done.'];
}
