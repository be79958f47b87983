import { describe, expect, test } from 'vitest';
import { shippedPath } from '#engine/paths';
import { type Trace, requestAt, requestBody } from '#shared/trace';
import { scratchCli } from '#test/support/cli';
import { programOrSkip } from '#test/support/programs';
import { call } from '#test/support/scoring';
import { llamaProps, type Script, scriptedServer } from '#test/support/scripted-server';

const lights = {
  name: 'lights',
  kind: 'tool-call',
  system: 'You control the lights.',
  tools: [
    {
      name: 'set_light',
      description: 'Switch.',
      parameters: { type: 'object', properties: { room: { type: 'string' } } },
    },
  ],
  cases: [
    {
      id: 'on',
      prompt: 'Kitchen on.',
      history: [{ role: 'system', content: 'Be brief.' }],
      expect: { calls: [call('set_light', { room: 'kitchen' })] },
    },
  ],
};
const edits = {
  name: 'edits',
  kind: 'agent',
  cases: [
    {
      id: 'write',
      prompt: 'Write ok to a/out.',
      files: { 'a/keep': '' },
      expect: { files: { 'a/out': { contains: 'ok' } } },
    },
  ],
};
const shell = (command: string) => ({ calls: [call('run', { command })] });

/** One trial with the aids off and one with `harness`, against the same script. */
async function abTest(suite: object, harness: object, script: Script, context = 32_768) {
  const server = await scriptedServer(script, { props: llamaProps({ context }) });
  const file = {
    runs: 1,
    contestants: [{ name: 'm', url: server.url }],
    profiles: { a: null, b: harness },
    suites: ['./suite.yaml'],
  };
  const { output, trials } = scratchCli({ 'suite.yaml': suite, 'run.yaml': file });
  await output('run', 'run.yaml');
  const [a, b] = await trials();
  const { trace } = JSON.parse(await output('show', b!.id, '--json')) as { trace: Trace };
  // Whatever an aid did to a request, the trace can rebuild it.
  const last = server.requests.at(-1)!.body;
  expect(requestBody(requestAt(trace, trace.steps.length - 1))).toEqual(last);
  expect([a?.contestant, b?.contestant]).toEqual(['m + a', 'm + b']);
  return { causes: [a?.cause, b?.cause], last, trace };
}

describe('a harness profile', () => {
  test('shapes the prompt, and extracts a call written as text', async () => {
    const harness = {
      system: '{{system}} Use tools.',
      layout: 'no-system',
      tool_descriptions: { set_light: 'Better.' },
      extract_calls: true,
    };
    const { causes, last } = await abTest(lights, harness, () => 'set_light(room="kitchen")');
    expect(causes).toEqual(['call-as-text', null]);
    expect(last.messages).toEqual([
      { role: 'user', content: 'You control the lights. Use tools.\n\nBe brief.\n\nKitchen on.' },
    ]);
    expect(last.tools?.[0]?.function.description).toBe('Better.');
  });

  test('retries a cut-off call once, and counts both replies', async () => {
    const { causes, trace } = await abTest(lights, { retry_cut_off: true, max_tokens: 100 }, ({ body }) =>
      body.max_tokens === 400
        ? { calls: [call('set_light', { room: 'kitchen' })] }
        : { calls: [call('set_light', '{"ro')], finish: 'length' },
    );
    expect(causes).toEqual(['output-cap', null]);
    expect(trace.steps).toMatchObject([{ discarded: { finishReason: 'length' } }]);
  });

  describe.skipIf(!programOrSkip('bwrap'))('for an agent', () => {
    test('asks for a check before finishing, and keeps the shell', async () => {
      const { causes } = await abTest(
        edits,
        { check_before_finishing: true, persistent_shell: true },
        ({ prompt, turn }) =>
          turn > 0 ? 'Done.' : shell(prompt.startsWith('Before you finish') ? 'echo ok > out' : 'cd a'),
      );
      expect(causes).toEqual(['false-done', null]);
    });

    test('calls in the reasoning role after repeated failures', async () => {
      const { causes, trace } = await abTest(edits, { escalate_after: 2 }, ({ body, turn }) => {
        if (turn >= 3) return 'Done.';
        return shell(JSON.stringify(body.chat_template_kwargs ?? {}).includes('true') ? 'echo ok > a/out' : 'false');
      });
      expect(causes).toEqual(['false-done', null]);
      expect(trace.steps.map(({ aids }) => aids?.length ?? 0)).toEqual([0, 0, 1, 0]);
    });

    test('trims old results rather than fill the context', async () => {
      const script: Script = ({ body, turn }) => {
        if (JSON.stringify(body.messages).length > 20_000)
          return { status: 400, body: { error: { type: 'exceed_context_size_error', message: 'Too long' } } };
        return turn < 5 ? shell('echo ok > a/out; seq 1500') : 'Done.';
      };
      expect((await abTest(edits, { trim_context: true }, script, 8192)).causes).toEqual(['context-filled', null]);
    });
  });

  test.skipIf(!programOrSkip('llama-server'))(
    'shares one load with the others of its model, and can mend a rejected layout',
    async () => {
      const contestants = [{ name: 'tiny', gguf: shippedPath('fixtures/models/tiny.gguf') }];
      const file = {
        runs: 1,
        sampling: { temperature: 0 },
        contestants,
        profiles: { plain: {}, merged: { layout: 'merged' } },
        suites: ['./suite.yaml'],
      };
      const { output, trials } = scratchCli({ 'suite.yaml': lights, 'run.yaml': file });
      await output('run', 'run.yaml');
      expect((await trials()).map(({ cause }) => cause)).toEqual(['no-call', 'template-rejected']);
      expect((await output('logs')).match(/server is listening/g)).toHaveLength(1);
    },
  );
});
