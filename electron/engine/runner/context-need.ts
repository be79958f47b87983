import { type Entry, outputCapOf } from '#shared/bakeoff-file';
import { type Suite, tasksOf } from '#shared/suite';
import { estimateTokens } from '../serving/prompt-size.ts';
import { promptOf } from '../trial/kinds.ts';

const ROUND_TO = 1024;
const AGENT_CONTEXT = 32_768;

/** Enough for the longest case, a look at its whole fixture, and a reply of full length. */
export function contextNeeded(
  suites: readonly Suite[],
  entries: readonly Pick<Entry, 'sampling' | 'harness'>[],
): number {
  let longest = 0;
  for (const suite of suites) {
    const fixture = { role: 'tool', content: suite.kind === 'tool-call' ? JSON.stringify(suite.fixture) : '' } as const;
    for (const task of tasksOf(suite)) {
      const { opening, tools } = promptOf(task);
      longest = Math.max(longest, estimateTokens({ messages: [...opening, fixture], tools }));
    }
  }
  const needed = Math.ceil((longest + Math.max(...entries.map(outputCapOf))) / ROUND_TO) * ROUND_TO;
  return suites.some(({ kind }) => kind === 'agent' || kind === 'harbor') ? Math.max(needed, AGENT_CONTEXT) : needed;
}
