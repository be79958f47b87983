import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { shippedPath } from '#engine/paths';
import { requestAt, requestBody } from '#shared/trace';
import { RENAME, renameSuite } from '#test/support/own-agent';
import { programOrSkip } from '#test/support/programs';
import { only, scratchEngine } from '#test/support/runs';
import { bwrap } from '#test/support/sandbox';
import { scriptedServer } from '#test/support/scripted-server';

const recipe = (name: string) => readFileSync(shippedPath('recipes', name), 'utf8');

for (const { name, program, last } of [
  { name: 'mini-swe-agent', program: 'mini', last: ['echo COMPLETE_TASK_AND_SUBMIT_FINAL_OUTPUT'] },
  { name: 'pi', program: 'pi', last: [] },
]) {
  test.runIf(bwrap && programOrSkip(program))(`the real ${name} solves a scenario`, { timeout: 240_000 }, async () => {
    const commands = ['cat page.html', RENAME, ...last];
    const server = await scriptedServer(({ turn }) =>
      commands[turn] ? { calls: [{ name: 'bash', arguments: { command: commands[turn] } }] } : 'The heading is Atlas.',
    );
    const { profiles } = parse(recipe(`${name}.yaml`)) as { profiles: Record<string, object> };
    const { trials } = await scratchEngine().run(only(server.url, { harness: profiles[name] }), renameSuite(), {
      'pi-provider.js': recipe('pi-provider.js'),
    });
    const trace = trials[0]!.trace!;
    expect(trials[0]!.outcome, `${trials[0]!.summary}\n${trace.agent?.stderr}`).toBe('pass');
    expect(trace.agent!.exitCode).toBe(0);
    expect(trace.steps[0]!.results[0]!.content).toMatch(/h1.+Old.+h1/);
    expect(trace.steps[1]!.results[0]!.changes).toHaveLength(1);
    expect(trace.steps.map((_step, index) => requestBody(requestAt(trace, index)))).toEqual(
      server.requests.map(({ body }) => body),
    );
  });
}
