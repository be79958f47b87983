import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { shippedPath } from '#engine/paths';
import { readLog } from '#engine/store/logs';
import { scratchCli } from '#test/support/cli';
import { sha256Of } from '#test/support/file-server';
import { scratchFolder } from '#test/support/folders';
import { gpuRow, setEnv, standInNvidiaSmi } from '#test/support/nvidia-smi';
import { programOrSkip } from '#test/support/programs';
import { planFor, scratchEngine } from '#test/support/runs';

const llamaServer = programOrSkip('llama-server');
const TINY = shippedPath('fixtures/models/tiny.gguf');
// The token that starts each of the tiny model's fixed replies.
const REPLIES = { greeting: 261, call: 264, prose: 276, unparsable: 278, babble: 280 };

const tiny = (name: string, reply: keyof typeof REPLIES = 'call', more = {}) => ({
  name,
  gguf: TINY,
  args: ['--threads', 1],
  sampling: { temperature: 0, max_tokens: 2000, logit_bias: { [REPLIES[reply]]: 6 } },
  ...more,
});

const weatherSuite = (more = {}) => ({
  name: 'weather',
  kind: 'tool-call',
  system: 'You report the weather.',
  tools: [{ name: 'get_weather', parameters: { type: 'object', properties: { city: { type: 'string' } } } }],
  cases: ['Rain?', 'Sun?'].map((prompt) => ({
    id: prompt,
    prompt,
    expect: { calls: [{ name: 'get_weather', arguments: { city: 'Paris' } }] },
    ...more,
  })),
});

/** Puts a wrapper on PATH that notes each launch, then becomes the real server. */
function watchLaunches() {
  const folder = scratchFolder({
    launches: '',
    'llama-server': `#!/bin/sh\necho "$$ $LLAMA_API_KEY $*" >> "\${0%/*}/launches"\nexec "${llamaServer}" "$@"\n`,
  });
  setEnv('PATH', `${folder}:${process.env.PATH}`);
  return () =>
    [...readFileSync(join(folder, 'launches'), 'utf8').matchAll(/^(\d+) (\w+) (.*--port (\d+).*)$/gm)].map(
      ([, pid, key, args, port]) => ({ pid: Number(pid), key: key!, args, port }),
    );
}

async function isRunning(pid: number) {
  const { stdout } = await execa('ps', ['-o', 'stat=', '-p', String(pid)], { reject: false });
  return /^\s*[^Z\s]/.test(stdout);
}

describe.skipIf(!llamaServer)('a real llama-server', () => {
  test('is loaded once, read back, served from its cache and stopped', async () => {
    const launches = watchLaunches();
    setEnv('LLAMA_ARG_TOP_K', '7');
    const { contestants, trials } = await scratchEngine().run(
      { runs: 3, contestants: [tiny('a', 'call', { context: 3000 })] },
      weatherSuite(),
    );
    expect(contestants).toMatchObject([
      {
        passed: 6,
        configuration: {
          context: 3072,
          sha256: sha256Of(readFileSync(TINY)),
          template: expect.any(String),
          sampling: { temperature: 0, top_k: 40, min_p: 0.05 },
        },
      },
    ]);
    for (const trial of trials.slice(1)) expect(trial.cachedTokens! / trial.promptTokens!).toBeGreaterThan(0.8);
    expect(await Promise.all(launches().map(({ pid }) => isRunning(pid)))).toEqual([false]);
  });

  test("gives each of the model's faults as a failure", async () => {
    const faults = ['greeting', 'prose', 'unparsable', 'babble'] as const;
    const contestants = faults.map((reply, at) => tiny(String(at), reply));
    const { trials } = await scratchEngine().finish({ plan: planFor({ contestants }, weatherSuite()), limit: 1 });
    expect(trials).toMatchObject(
      ['no-call', 'call-as-text', 'malformed-call', 'runaway'].map((cause) => ({
        outcome: 'fail',
        cause,
        trace: { steps: [{ retries: [] }] },
      })),
    );
  });

  test('leaves a contestant that had no fair try unmeasured, says why, and runs the rest', async () => {
    const files = {
      'cut.gguf': readFileSync(TINY).subarray(0, 200_000),
      'plain.jinja': '{% for m in messages %}{{ m.content }}{% endfor %}',
      'strict.jinja':
        "{% for m in messages %}{% if 'weather' in m.content %}{{ raise_exception('No forecasts.') }}{% endif %}{{ m.content }}{% endfor %}{% if tools %}{{ tools | tojson }}{% endif %}",
      'broken.jinja': '{% for m in messages %}',
    };
    const contestants = [
      tiny('cut', 'call', { gguf: 'cut.gguf' }),
      tiny('flag', 'call', { args: ['--nope'] }),
      tiny('plain', 'call', { args: ['--chat-template-file', 'plain.jinja'] }),
      tiny('strict', 'call', { args: ['--chat-template-file', 'strict.jinja'] }),
      tiny('broken', 'call', { args: ['--chat-template-file', 'broken.jinja'] }),
      tiny('small', 'call', { context: 256 }),
      tiny('sound'),
    ];
    const run = await scratchEngine().run(
      { contestants },
      { ...weatherSuite(), system: 'You report the weather. '.repeat(9) },
      files,
    );
    const stopped = (cause: string, words: RegExp) => ({
      unmeasured: 2,
      problem: { cause, message: expect.stringMatching(words) },
    });
    expect(run.contestants).toMatchObject([
      stopped('load-failed', /truncated|incomplete/),
      stopped('load-failed', /no argument --nope/),
      stopped('tools-dropped', /--chat-template-file/),
      stopped('template-rejected', /No forecasts/),
      stopped('load-failed', /cannot use the chat template/),
      { unmeasured: 2, notices: [expect.stringContaining('too small')] },
      { passed: 2 },
    ]);
  });

  test('demands a key that shows nowhere, and is restarted when it dies', async () => {
    const launches = watchLaunches();
    const { store, run } = scratchEngine();
    const finished = run({ runs: 50, concurrency: 2, contestants: [tiny('a')] }, weatherSuite());
    await expect
      .poll(() => store.sql<number>('SELECT count(*) FROM trials').pluck().get(), { interval: 5 })
      .toBeGreaterThan(0);
    const { pid, port, key, args } = launches()[0]!;
    expect((await fetch(`http://127.0.0.1:${port}/props`)).status).toBe(401);
    process.kill(pid, 'SIGKILL');
    const bakeoff = await finished;
    expect(bakeoff.contestants).toMatchObject([{ passed: 100, notices: [expect.stringContaining('restarted')] }]);
    expect(launches()).toHaveLength(2);
    expect(JSON.stringify([args, bakeoff, readLog(store, bakeoff.contestants[0]!.id, {})])).not.toContain(key);
  });

  test('keeps a second run waiting, and ends when Bakeoff is killed', async () => {
    const launches = watchLaunches();
    const file = (runs: number) => ({ runs, contestants: [tiny('a')], suites: ['./weather.yaml'] });
    const { bakeoff } = scratchCli({
      'long.yaml': file(10_000),
      'short.yaml': file(1),
      'weather.yaml': weatherSuite(),
    });
    const first = bakeoff('run', 'long.yaml');
    await expect.poll(launches).toHaveLength(1);
    const second = bakeoff('run', 'short.yaml');
    let notes = '';
    second.stderr.on('data', (chunk) => (notes += String(chunk)));
    await expect.poll(() => notes).toContain('Another run is using the GPU');
    expect(launches()).toHaveLength(1);
    first.kill('SIGKILL');
    await expect.poll(() => isRunning(launches()[0]!.pid)).toBe(false);
    expect((await second).exitCode).toBe(0);
  });

  test('is preceded by the name of whatever holds the VRAM of a simulated GPU', async () => {
    standInNvidiaSmi([gpuRow(0, '24000, 9000, 15000')], ['4242, GPU-00ab-cd, 9000, /usr/bin/ollama']);
    const { contestants } = await scratchEngine().run({ contestants: [tiny('a')] }, weatherSuite());
    expect(contestants).toMatchObject([{ passed: 2, notices: [expect.stringMatching(/ollama \(pid 4242/)] }]);
  });
});
