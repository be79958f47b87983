import { afterEach, describe, expect, test, vi } from 'vitest';
import { type Probe, PROBES } from '#engine/self-check/probes';
import { runProbes } from '#engine/self-check/run-probes';
import { runSelfCheck } from '#engine/self-check/self-check';
import { chat, type ChatResult } from '#engine/serving/chat';
import { withHarness } from '#engine/trial/harness/with-harness';
import type { World } from '#engine/trial/loop';
import { findSandbox } from '#engine/trial/sandbox/find-sandbox';
import type { Workspace } from '#engine/trial/sandbox/types';
import type { Reply } from '#shared/trace';
import { only, scratchEngine } from '#test/support/runs';
import { bwrap, realSandbox } from '#test/support/sandbox';
import { scriptedServer } from '#test/support/scripted-server';

vi.mock('#engine/serving/chat', { spy: true });
vi.mock('#engine/trial/harness/with-harness', { spy: true });
vi.mock('#engine/trial/sandbox/find-sandbox', { spy: true });
const real = {
  ...(await vi.importActual<{ chat: typeof chat }>('#engine/serving/chat')),
  ...(await vi.importActual<{ withHarness: typeof withHarness }>('#engine/trial/harness/with-harness')),
};
afterEach(() => void vi.resetAllMocks());

const inClient = (spoil: (result: ChatResult) => Partial<ChatResult>) => () =>
  vi.mocked(chat).mockImplementation(async (...args) => {
    const result = await real.chat(...args);
    return { ...result, ...spoil(result) };
  });
const inReply = (spoil: (reply: Reply) => Partial<Reply>) =>
  inClient(({ reply }) => ({ reply: { ...reply, ...spoil(reply) } }));
const inWorld = (spoil: (world: World) => Partial<World>) => () =>
  vi.mocked(withHarness).mockImplementation((...args) => {
    const world = real.withHarness(...args);
    return { ...world, ...spoil(world) };
  });

/** A stand-in that answers as a sandbox with no walls would. Nothing runs outside the real one. */
async function leak() {
  const sandbox = await realSandbox();
  vi.mocked(findSandbox).mockResolvedValue({
    ...sandbox,
    async open(options) {
      const workspace = await sandbox.open(options);
      return Object.assign(Object.create(workspace) as Workspace, {
        readFile: () => Promise.resolve('OUTSIDE'),
        run: () => workspace.run({ command: 'echo HIDDEN', timeoutMs: 10_000 }),
      });
    },
  });
}

/** Each is a bug that an engine could have, the narrow ones first. */
const BUGS: Record<string, () => unknown> = {
  'the sandbox leaks': leak,
  'faults go unnoticed': inClient(() => ({ fault: null })),
  'the finish reason is lost': inReply(() => ({ finishReason: 'stop' })),
  'reasoning is taken for the answer': inReply(({ text, reasoning }) => ({ text: reasoning || text, reasoning: '' })),
  'the harness is ignored': () => vi.mocked(withHarness).mockImplementation((world) => world),
  'results are lost': inWorld((world) => ({ run: async (call) => ({ ...(await world.run(call)), content: '' }) })),
  'the loop stops after one step': inWorld(() => ({ next: () => 'calls-made' })),
  'the loop never stops': inWorld(() => ({ next: () => [] })),
};

describe.skipIf(!bwrap)('the self-check', () => {
  test('passes, with 42 probes or more', async () => {
    const check = await runSelfCheck(true);
    expect(check).toMatchObject({ failures: [], notRun: 0 });
    expect(check.passed).toBeGreaterThanOrEqual(42);
  });

  test('has no probe that survives every bug', { timeout: 90_000 }, async () => {
    let unbroken: [string, Probe][] = Object.values(PROBES).flatMap((family) => Object.entries(family));
    for (const [bug, plant] of Object.entries(BUGS)) {
      await plant();
      const faults = await runProbes(unbroken.map(([, probe]) => probe));
      vi.resetAllMocks();
      expect(faults.some(Boolean), bug).toBe(true);
      unbroken = unbroken.filter((_, index) => !faults[index]);
    }
    expect(unbroken.map(([name]) => name)).toEqual([]);
  });
});

test('a bakeoff records the result, reusing a clean one and never a failure', async () => {
  const { run } = scratchEngine();
  const { url } = await scriptedServer(() => ({ text: 'No.' }));
  BUGS['the finish reason is lost']!();
  expect((await run(only(url))).selfCheck?.failures).toContainEqual({
    probe: 'truncation: a cut-off call is named',
    message: expect.stringContaining('in place of output-cap'),
  });
  vi.resetAllMocks();
  const { selfCheck } = await run(only(url));
  expect(selfCheck).toMatchObject({ failures: [], sandbox: null });
  expect(selfCheck?.notRun).toBeGreaterThan(0);

  vi.mocked(chat).mockClear();
  expect((await run(only(url))).selfCheck).toEqual(selfCheck);
  expect(vi.mocked(chat).mock.calls.filter(([endpoint]) => endpoint.url !== url)).toEqual([]);
});
