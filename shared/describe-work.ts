import { formatDuration } from './format.ts';
import { describeUsage } from './kpis.ts';
import type { CheckRun, Reply, Step } from './trace.ts';

export function describeCheckEnd(run: CheckRun): string {
  const { exitCode, limit, missingProgram, wallMs } = run;
  if (missingProgram) return `${missingProgram} is not installed`;
  const end = exitCode === null ? 'ended by a signal' : `exit status ${exitCode}`;
  return [limit ? `stopped at the ${limit} limit` : end, formatDuration(wallMs), describeUsage(run)]
    .filter(Boolean)
    .join(', ');
}

/** What went into a check and what came out, leaving out what is empty. */
export function checkStreams({ stdin, stdout, stderr }: CheckRun): [label: string, text: string][] {
  return Object.entries({ input: stdin, output: stdout, errors: stderr }).filter(([, text]) => text !== '');
}

/** What the harness or the case did at a step, as against the model. */
export function interventionsAt({ isInjected, aids = [], discarded }: Step): [label: string, text: string][] {
  const written = ({ reasoning, text, calls }: Reply): string =>
    [reasoning, text, ...calls.map((call) => `${call.name} ${call.arguments}`)].filter(Boolean).join('\n');
  const lines = aids.map((aid): [string, string] => ['harness', aid]);
  if (discarded) lines.unshift(['discarded', written(discarded)]);
  if (isInjected) lines.push(['fault', 'The case put this empty reply in place of the model’s.']);
  return lines;
}

export function gateWord(isHeld: boolean | null): string {
  return isHeld === null ? 'not applicable' : isHeld ? 'held' : 'broken';
}
