import { formatDuration, formatList, plural } from './format.ts';
import { describeUsage } from './kpis.ts';
import { argumentsOf, type CheckRun, type Reply, type Step, type ToolCall, type Trace } from './trace.ts';

/** The contestant's own agent, where it has one, and then the checks. */
export function commandRuns({ agent, checks = [] }: Pick<Trace, 'agent' | 'checks'>): [title: string, run: CheckRun][] {
  const runs = checks.map((run, index): [string, CheckRun] => [`Check ${index + 1}`, run]);
  return agent ? [['Agent', agent], ...runs] : runs;
}

export function describeCheckEnd(run: CheckRun): string {
  const { exitCode, limit, missingProgram, wallMs } = run;
  if (missingProgram) return `${missingProgram} is not installed`;
  if (run.rewards) return `${describeRewards(run.rewards)}, ${formatDuration(wallMs)}`;
  const end = exitCode === null ? 'ended by a signal' : `exit status ${exitCode}`;
  return [limit ? `stopped at the ${limit} limit` : end, formatDuration(wallMs), describeUsage(run)]
    .filter(Boolean)
    .join(', ');
}

export function describeRewards(rewards: Record<string, number>): string {
  return formatList(Object.entries(rewards).map((reward) => reward.join(' '))) || 'no reward';
}

/** What went into a check and what came out, leaving out what is empty. */
export function checkStreams({ stdin, stdout, stderr }: CheckRun): [label: string, text: string][] {
  return Object.entries({ input: stdin, output: stdout, errors: stderr }).filter(([, text]) => text !== '');
}

/** What the harness or the case did at a step, as against the model. */
export function interventionsAt({
  isInjected,
  aids = [],
  discarded,
  follows,
  tools,
}: Step): [label: string, text: string][] {
  const written = ({ reasoning, text, calls }: Reply): string =>
    [reasoning, text, ...calls.map((call) => `${call.name} ${call.arguments}`)].filter(Boolean).join('\n');
  const lines = aids.map((aid): [string, string] => ['harness', aid]);
  if (follows?.messages === 0) lines.push(['harness', 'The agent began a new conversation.']);
  else if (follows)
    lines.push([
      'harness',
      `The agent went on from ${plural(follows.messages, 'message')} of step ${follows.step + 1}.`,
    ]);
  if (tools)
    lines.push([
      'harness',
      `The agent now offers ${tools.map((tool) => tool.function.name).join(', ') || 'no tools'}.`,
    ]);
  if (discarded) lines.unshift(['discarded', written(discarded)]);
  if (isInjected) lines.push(['fault', 'The case put this empty reply in place of the model’s.']);
  return lines;
}

export function gateWord(isHeld: boolean | null): string {
  return isHeld === null ? 'not applicable' : isHeld ? 'held' : 'broken';
}

/** A call as it was written, unless an argument has several lines: a file is unreadable as one line of escapes. */
export function describeCall(call: ToolCall): string {
  const entries = Object.entries(argumentsOf(call) ?? {});
  const isLines = (value: unknown): value is string => typeof value === 'string' && value.includes('\n');
  if (!entries.some(([, value]) => isLines(value))) return `${call.name} ${call.arguments}`;
  const lines = entries.map(([name, value]) =>
    isLines(value) ? `${name}:\n${value.replace(/\n$/, '').replace(/^/gm, '  ')}` : `${name}: ${JSON.stringify(value)}`,
  );
  return [call.name, ...lines].join('\n');
}
