import { once } from 'node:events';
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { sha256OfFile } from '#engine/hash';
import type { Configuration } from '#shared/configuration';
import { scratchCli } from '#test/support/cli';
import { scratchFolder } from '#test/support/folders';
import {
  descendantsOf,
  isAlive,
  llamaServer,
  pathWithSwap,
  runningSwap,
  TINY,
  tinyCommand,
} from '#test/support/llama-swap';
import { gpuRow, standInNvidiaSmi } from '#test/support/nvidia-smi';

const hello = {
  name: 'hello',
  kind: 'tool-call',
  tools: [
    {
      name: 'get_weather',
      description: 'The weather.',
      parameters: { type: 'object', properties: { city: { type: 'string' } } },
    },
  ],
  cases: ['a', 'b'].map((id) => ({ id, prompt: `Greet ${id}.`, expect: { calls: [] } })),
};
const PATIENCE = { timeout: 30_000 };

function setUp(contestants: object[], files: Record<string, string | object> = {}, runs = 1, env = {}) {
  const file = { runs, context: 1024, sampling: { temperature: 0 }, contestants, suites: ['./hello.yaml'] };
  const cli = scratchCli(
    { 'bakeoff.yaml': file, 'hello.yaml': hello, ...files },
    { PATH: pathWithSwap(), TMPDIR: scratchFolder(), ...env },
  );
  const configuration = async (name: string) =>
    JSON.parse(/Ready: (.*)/.exec(await cli.output('logs', '--contestant', name))![1]!) as Configuration;
  return { ...cli, configuration };
}

/** The address of a peer that no request may reach. */
async function idlePeer() {
  const requests: unknown[] = [];
  const server = createServer(({ url }, response) => {
    requests.push(url);
    response.end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.close();
    expect(requests).toEqual([]);
  });
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

describe.skipIf(!llamaServer || process.platform !== 'linux')('llama-swap', { timeout: 90_000 }, () => {
  test("runs a config's models with their filters, and stores none of its secrets", async () => {
    const models = scratchFolder();
    copyFileSync(TINY, join(models, 'tiny.gguf'));
    const config = `
apiKeys: [\${env.SWAP_KEY}, second-secret-key]
macros:
  server: '"${llamaServer}" --host 0.0.0.0 --port \${PORT} -t 1 --api-key upstream-secret'
models:
  tiny:
    cmd: |
      # Not this: \${nothing}
      \${server} -c 2048 -np 1 \\
        -m "${models}/tiny.gguf" --reasoning-format \${env.FORMAT}
    filters:
      stripParams: seed, top_k
      setParamsByID:
        "\${MODEL_ID}:calls": { temperature: 0.01, logit_bias: { "264": 6 } }
  broken:
    cmd: \${server} -m "${models}/gone.gguf"
`;
    const contestants = ['tiny', 'tiny:calls', 'broken'].map((model) => ({
      name: model,
      llama_swap: 'swap.yaml',
      model,
      sampling: { top_k: 7 },
    }));
    const cli = setUp(contestants, { 'swap.yaml': config }, 1, {
      SWAP_KEY: 'first-secret-key',
      FORMAT: 'deepseek-legacy',
    });
    const { stderr, exitCode } = await cli.bakeoff('run', 'bakeoff.yaml');
    expect(exitCode, stderr).toBe(0);

    const trials = await cli.trials();
    const outcomes = Object.fromEntries(trials.map(({ contestant, outcome }) => [contestant, outcome]));
    expect(outcomes).toEqual({ tiny: 'pass', 'tiny:calls': 'fail', broken: 'unmeasured' });
    expect(stderr).toContain('Its seed is removed');
    expect(stderr).toContain('broken was stopped (load-failed): The model file cannot be opened');
    expect(await cli.configuration('tiny:calls')).toMatchObject({
      kind: 'llama-swap',
      sha256: await sha256OfFile(TINY),
      address: null,
      context: 2048,
      sampling: { temperature: 0.01, top_k: 40 },
      filters: { strip: ['seed', 'top_k'], set: { temperature: 0.01 } },
    });
    const logs = await cli.output('logs');
    expect(logs).toMatch(/failed to open GGUF file '…\/gone\.gguf'/);
    expect(logs).toMatch(/listening on http:\/\/127\.0\.0\.1:/);
    const stored = readdirSync(cli.home)
      .filter((name) => /sqlite|\.db/.test(name))
      .map((name) => readFileSync(join(cli.home, name), 'latin1'));
    expect(stored).not.toEqual([]);
    const everything = [logs, stderr, await cli.output('show', trials[0]!.id, '--json'), ...stored].join();
    for (const secret of ['secret', 'deepseek-legacy', models]) expect(everything).not.toContain(secret);
    expect(readFileSync(join(cli.folder, 'swap.yaml'), 'utf8')).toBe(config);

    writeFileSync(join(cli.folder, 'swap.yaml'), config.replace('seed, top_k', 'seed'));
    const refused = await cli.bakeoff('resume', '--more-runs', '1');
    expect([refused.exitCode, refused.stderr]).toEqual([2, expect.stringContaining('filters.strip was')]);
  });

  test('loads again when a failed load loses its log, with or without llama-swap', async () => {
    const script = `#!/bin/sh
case "$*" in *--port*) [ -e "$0.lost" ] && rm "$0.lost" || { : >"$0.lost"; exit 1; } ;; esac
exec "${llamaServer}" "$@"\n`;
    const programs = scratchFolder({ 'llama-server': script });
    const config = { models: { tiny: { cmd: `llama-server --port \${PORT} -m "${TINY}" --no-such-flag` } } };
    const contestants = [
      { name: 'swapped', llama_swap: 'swap.yaml' },
      { name: 'managed', gguf: TINY, args: ['--no-such-flag'] },
    ];
    const cli = setUp(contestants, { 'swap.yaml': config }, 1, { PATH: `${programs}:${pathWithSwap()}` });
    const { stderr } = await cli.bakeoff('run', 'bakeoff.yaml');
    for (const { name } of contestants)
      expect(stderr).toContain(`${name} was stopped (load-failed): This llama-server has no argument --no-such-flag.`);
  });

  test('loads a crashed model again, and leaves no process after kill -9 of both llama-swap and Bakeoff', async () => {
    const config = { models: { tiny: { cmd: tinyCommand('-c 2048') } } };
    const cli = setUp([{ name: 'tiny', llama_swap: 'swap.yaml' }], { 'swap.yaml': config }, 5000);
    const run = cli.bakeoff('run', 'bakeoff.yaml');
    const find = async (text: string) => (await descendantsOf(run.pid!)).find(({ command }) => command.includes(text));
    const loads = async () => (await cli.bakeoff('logs')).stdout;
    await expect.poll(loads, PATIENCE).toContain('Ready:');
    const first = (await find(TINY))!;
    process.kill(first.pid, 'SIGKILL');
    await expect.poll(async () => ((await find(TINY)) ?? first).pid, PATIENCE).not.toBe(first.pid);
    await expect.poll(async () => (await loads()).split(/listening on http:.*/).length, PATIENCE).toBeGreaterThan(2);

    const family = await descendantsOf(run.pid!);
    process.kill((await find('-listen 127.0.0.1:'))!.pid, 'SIGKILL');
    run.kill('SIGKILL');
    await expect.poll(() => family.filter(({ pid }) => isAlive(pid)), PATIENCE).toEqual([]);
    expect(new Set((await cli.trials()).map(({ outcome }) => outcome))).toEqual(new Set(['pass']));
  });

  test('attaches to a running one, by its config or by its address alone, and stops nothing', async () => {
    const models = {
      one: { cmd: tinyCommand('-c 1024'), filters: { setParams: { seed: 1 } } },
      two: { cmd: tinyCommand('-c 2048') },
      broken: { cmd: tinyCommand('--no-such-flag') },
    };
    const swap = await runningSwap(models, 'its-own-key');
    const plain = { url: swap.url, api_key_env: 'KEY' };
    const contestants = [
      { name: 'one', model: 'one', url: swap.url, llama_swap: swap.config },
      { name: 'two', model: 'two', ...plain },
    ];
    const cli = setUp(contestants, {}, 2, { KEY: 'its-own-key' });
    const { stderr } = await cli.bakeoff('run', 'bakeoff.yaml');

    expect(stderr).toContain('one: Its seed is fixed');
    expect(stderr).toContain('two: It is served by a llama-swap');
    expect((await cli.trials('--outcome', 'pass')).length).toBe(8);
    expect(await cli.configuration('one')).toMatchObject({ sha256: await sha256OfFile(TINY), context: 1024 });
    expect(await cli.configuration('two')).toMatchObject({ kind: 'endpoint', sha256: null, context: 2048 });
    // Checking the identities again must not swap models.
    await cli.output('run', 'bakeoff.yaml', '--into', 'latest');
    expect(await swap.loaded()).toEqual(['two']);

    const broken = setUp([{ name: 'broken', model: 'broken', ...plain }], {}, 1, { KEY: 'its-own-key' });
    const failed = await broken.bakeoff('run', 'bakeoff.yaml');
    expect(failed.stderr).toContain('has no argument --no-such-flag. Correct its `cmd`.');
    expect(await broken.output('logs')).toContain('invalid argument: --no-such-flag');
  });

  test('refuses, before any load, a name that a running one would pass to another model or machine', async () => {
    const pin = { strategy: 'pin', targets: ['two'] };
    const swap = await runningSwap(
      { one: { cmd: tinyCommand('-c 1024') }, two: { cmd: tinyCommand('-c 2048') } },
      'key',
      {
        selectors: { either: { strategy: 'warm', targets: ['one', 'two'] }, hidden: { ...pin, unlisted: true } },
        peers: { box: { proxy: await idlePeer(), models: ['far', 'two'] } },
        profiles: { night: { pins: { one: 'two', coder: 'two' } }, day: { pins: { two: 'one' } } },
      },
    );
    await swap.ask('/api/profiles/active', { method: 'PUT', body: JSON.stringify({ name: 'night' }) });
    const run = async (...models: string[]) => {
      const contestants = models.map((model) => ({ name: model, model, url: swap.url, api_key_env: 'KEY' }));
      const cli = setUp(contestants, {}, 1, { KEY: 'key' });
      return { stderr: (await cli.bakeoff('run', 'bakeoff.yaml')).stderr, ...cli };
    };
    const reasons = {
      either: '"either" is a llama-swap selector, which picks a model for each request. Set `model` to "one" or "two".',
      hidden: 'The running llama-swap has no model "hidden" of its own.',
      far: 'llama-swap sends "far" to its peer "box".',
      'box/two': 'llama-swap sends "box/two" to its peer "box".',
      one: `llama-swap's profile "night" sends "one" to "two".`,
      coder: `llama-swap's profile "night" sends "coder" to "two".`,
    };
    const { stderr } = await run(...Object.keys(reasons));
    for (const [name, reason] of Object.entries(reasons))
      expect(stderr).toContain(`${name} was stopped (request-rejected): ${reason}`);
    expect(await swap.loaded()).toEqual([]);

    expect(await (await run('two')).configuration('two')).toMatchObject({ context: 2048 });
  });

  test('says so when another client of a running one takes its model away', async () => {
    const swap = await runningSwap({ one: { cmd: tinyCommand('-c 1024') }, two: { cmd: tinyCommand('-c 1024') } });
    const cli = setUp([{ name: 'one', model: 'one', url: swap.url }], {}, 5000);
    const run = cli.bakeoff('run', 'bakeoff.yaml');
    await expect.poll(async () => (await cli.bakeoff('logs')).stdout, PATIENCE).toContain('Ready:');
    const logsAfterSwap = async () => {
      await swap.ask('/upstream/two/health');
      return cli.output('logs');
    };
    await expect.poll(logsAfterSwap, PATIENCE).toMatch(/unloaded it during the run|had to be loaded again/);
    // On a quick machine the run has already ended, and there is nothing to cancel.
    await Promise.all([cli.bakeoff('cancel'), run]);
  });

  test("unloads someone else's models only when asked", async () => {
    const swap = await runningSwap({ theirs: { cmd: tinyCommand('-c 512') } }, 'its-own-key');
    await swap.ask('/upstream/theirs/health');
    const [server] = await descendantsOf(swap.pid);
    standInNvidiaSmi([gpuRow(0, '32768, 20000, 12768')], [`${server!.pid}, GPU-00ab-cd, 20000, llama-server`]);
    const cli = setUp([{ name: 'tiny', gguf: TINY, args: ['-t', '1'] }]);

    const { stderr } = await cli.bakeoff('run', 'bakeoff.yaml');
    expect(stderr).toContain(`A llama-swap that Bakeoff did not start (pid ${swap.pid}) holds`);
    expect(await swap.loaded()).toEqual(['theirs']);
    const asked = await cli.bakeoff('run', 'bakeoff.yaml', '--unload-llama-swap');
    expect(asked.stderr).toContain(`Unloaded theirs at ${swap.url}.`);
    expect(await swap.loaded()).toEqual([]);
    expect(isAlive(swap.pid)).toBe(true);
  });
});
