import { type Entry, outputCapOf } from '#shared/bakeoff-file';
import { type Suite, taskOf } from '#shared/suite';
import { estimateTokens } from '../serving/prompt-size.ts';
import { toolCallWorld } from '../trial/tool-call-world.ts';

const ROUND_TO = 1024;

/** Enough for the longest case, a look at its whole fixture, and a reply of full length. */
export function contextNeeded(suites: readonly Suite[], entries: readonly Pick<Entry, 'sampling'>[]): number {
  let longest = 0;
  for (const suite of suites) {
    const fixture = { role: 'tool', content: JSON.stringify(suite.fixture) } as const;
    for (const suiteCase of suite.cases) {
      const { opening, tools } = toolCallWorld(taskOf(suite, suiteCase));
      longest = Math.max(longest, estimateTokens({ messages: [...opening, fixture], tools }));
    }
  }
  return Math.ceil((longest + Math.max(...entries.map(outputCapOf))) / ROUND_TO) * ROUND_TO;
}
