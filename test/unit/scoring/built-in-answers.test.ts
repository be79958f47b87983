import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { readYaml } from '#engine/files/documents';
import { shippedPath } from '#engine/paths';
import { isLookup } from '#engine/scoring/compare-calls';
import { loadSuite } from '#engine/suites/load-suite';
import { jsonObjectSchema } from '#shared/json';
import { tasksOf } from '#shared/suite';
import type { ToolCallTask } from '#shared/suite/tool-call';
import { call, type Played, playTask } from '#test/support/scoring';

const answer = z.union([z.string(), z.array(z.union([z.string(), z.record(z.string(), jsonObjectSchema)]))]);
const answers = z.array(answer).default([]);
const labelled = z.record(z.string(), z.record(z.string(), z.strictObject({ right: answers, wrong: answers })));
const suites = readYaml(shippedPath('test/fixtures/suite-answers.yaml'), labelled).value;

function repliesOf(task: ToolCallTask, given: z.infer<typeof answer>): Played[] {
  if (typeof given !== 'string') {
    return given.map((reply) =>
      typeof reply === 'string' ? reply : Object.entries(reply).map(([name, written]) => call(name, written)),
    );
  }
  return [...task.expect.calls.filter(({ name }) => isLookup(task, name)).map((lookup) => [lookup]), given];
}

describe.each(Object.entries(suites))('%s', (name, cases) => {
  const tasks = tasksOf(loadSuite(name, '.').suite).filter((task) => task.kind === 'tool-call');

  test.each(Object.entries(cases))('%s passes right answers and fails wrong ones', async (id, { right, wrong }) => {
    const task = tasks.find((one) => one.id === id)!;
    const misjudged: string[] = [];
    for (const given of [...right, ...wrong]) {
      const { outcome, summary } = await playTask(task, ...repliesOf(task, given));
      if (outcome !== (right.includes(given) ? 'pass' : 'fail'))
        misjudged.push(`${outcome}: ${JSON.stringify(given)} ${summary}`);
    }
    expect(misjudged).toEqual([]);
  });
});
