import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { joinCommand, splitCommand } from '#engine/serving/swap/command-words';
import { findSwapEntry, parseSwapConfig } from '#engine/serving/swap/config';
import { withContextSet, withModelAdded } from '#engine/serving/swap/edit-config';
import { censorFor, choiceOf, identityOf, realFilters } from '#engine/serving/swap/publishable';
import { onLoopback } from '#engine/serving/swap/upstream-command';
import { scratchFolder } from '#test/support/folders';
import { setEnv } from '#test/support/nvidia-smi';

const read = (text: string) => parseSwapConfig(text, '/configs/swap.yaml');
const { signal } = new AbortController();

describe('commands', () => {
  test.each([
    [
      'linux',
      `a 'b c' "d \\"e\\" \\n" f\\ g \\\n # no\n --x='{"y":1}' ""`,
      ['a', 'b c', 'd "e" \\n', 'f g', '--x={"y":1}', ''],
    ],
    [
      'win32',
      `C:\\a\\s.exe "C:\\my models\\m.gguf" 'b c' \\"d\\"`,
      ['C:\\a\\s.exe', 'C:\\my models\\m.gguf', "'b", "c'", '"d"'],
    ],
  ] as const)('are split as on %s', (platform, command, words) => {
    expect(splitCommand(command, platform)).toEqual(words);
  });

  test.each(['linux', 'win32'] as const)('survive joining and splitting on %s', (platform) => {
    const word = fc.string({ unit: fc.constantFrom('a', ' ', '"', "'", '\\', '$', '#', '`') });
    const survives = (words: string[]) => {
      expect(splitCommand(joinCommand(words, platform), platform)).toEqual(words);
    };
    fc.assert(fc.property(fc.array(word), survives));
  });

  test.each([
    ['vllm serve m --host=0.0.0.0 -p 5', 'vllm serve m --host=127.0.0.1 -p 5'],
    [
      'docker run -p ${PORT}:80 -p 0.0.0.0:9:9 i --host 0.0.0.0',
      'docker run -p 127.0.0.1:${PORT}:80 -p 127.0.0.1:9:9 i --host 0.0.0.0',
    ],
    ['podman run --network host i --host ::', 'podman run --network host i --host 127.0.0.1'],
  ])('are kept on loopback: %s', (command, bound) => {
    expect(onLoopback(command.split(' ')).join(' ')).toBe(bound);
  });
});

describe('a config', () => {
  test('gives its models with macros, aliases, groups and filters, with no variable set', () => {
    const entries = read(`
macros: { size: 4096, heat: 0.5, server: "llama-server -c \${size}" }
routing: { router: { settings: { groups: { pair: { members: [a] } } } } }
models:
  a:
    macros: { size: 8192 }
    cmd: \${server} -np 2 -m \${env.UNSET_FOLDER}/\${MODEL_ID}.gguf
    aliases: [short]
    filters:
      strip_params: "top_k,model, seed"
      setParams: { temperature: "\${heat}" }
      setParamsByID: { short: { temperature: 0 } }
`);
    const strip = ['seed', 'top_k'];
    expect(entries.map(choiceOf)).toEqual([
      {
        name: 'a',
        aliasOf: null,
        file: 'a.gguf',
        context: 4096,
        group: 'pair',
        filters: { strip, set: { temperature: 0.5 } },
      },
      {
        name: 'short',
        aliasOf: 'a',
        file: 'a.gguf',
        context: 4096,
        group: 'pair',
        filters: { strip, set: { temperature: 0 } },
      },
    ]);
  });

  test('refuses the name of a selector, a pin or a peer, and keeps a model of the same name', () => {
    const config = {
      models: { a: { cmd: 'own' }, b: { cmd: 'other' } },
      selectors: { best: { strategy: 'warm', targets: ['a', 'b'] } },
      profiles: { night: { pins: { a: 'b', coder: 'b', painter: null } } },
      peers: { box: { proxy: 'http://box.invalid', apiKey: '${env.UNSET}', models: ['a', 'far'] } },
    };
    const path = join(scratchFolder({ 'swap.yaml': JSON.stringify(config) }), 'swap.yaml');
    expect(findSwapEntry(path, 'a').cmd).toBe('own');
    expect(() => findSwapEntry(path, 'best')).toThrow(/is a llama-swap selector.*"a" or "b"/);
    expect(() => findSwapEntry(path, 'coder')).toThrow('profile "night" sends "coder" to "b"');
    expect(() => findSwapEntry(path, 'painter')).toThrow('profile "night" turns "painter" off');
    for (const name of ['far', 'box/a']) expect(() => findSwapEntry(path, name)).toThrow('to its peer "box"');
  });

  const doubling = Array.from({ length: 40 }, (_, at) => `  m${at + 1}: "\${m${at}}\${m${at}}"\n`).join('');
  test.each([
    ['models:\n  a:\n    cmd: x ${nope}', /swap.yaml:3: cmd: Unknown macro \$\{nope\}/],
    ['models:\n  a:\n    command: x', /swap.yaml:3: models.a.cmd: Missing/],
    ['models:\n  a: { cmd: x, aliases: [b] }\n  b: { cmd: x }', /"b" names two models/],
    ['apiKeys: hunter22\nmodels: {}', /^(?!.*hunter22).*apiKeys: Should be a list/],
    [`macros:\n  m0: x\n${doubling}models:\n  a:\n    cmd: \${m40}`, /past the limit/],
  ])('is refused with its cause: %#', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });

  test('keeps keys, paths and values out of the identity and the log, yet a changed value changes the identity', async () => {
    const [entry] = read(`
models:
  a:
    cmd: docker run -e HF_TOKEN=hf_secret -v /private/models:/m --mount source=/private/x i --api-key=the-secret --tag \${env.TAG}
    env: [MY_KEY=env-secret, LLAMA_ARG_FLASH_ATTN=on]
    filters: { setParams: { api_key: body-secret, top_k: "\${env.TOP}" } }
`);
    setEnv('TOP', '17');
    setEnv('TAG', 'secret-tag');
    const identity = await identityOf(entry!, signal);
    expect(JSON.stringify(identity)).not.toMatch(/secret|private/);
    expect(identity.args).toContain('LLAMA_ARG_FLASH_ATTN=on');
    expect(realFilters(entry!.filters).set.top_k).toBe(17);
    expect(censorFor(entry!, null)('hf_secret the-secret env-secret secret-tag /other/place/m.gguf')).toBe(
      '[key] [key] [key] ${env.TAG} …/m.gguf',
    );
    setEnv('TAG', 'another');
    expect(await identityOf(entry!, signal)).not.toEqual(identity);
  });
});

describe('editing', () => {
  test.each([
    ['cmd: s --ctx-size 10 -t 1 # why', 'cmd: s --ctx-size 512 -t 1 # why'],
    ['cmd: s -c ${env.SIZE} -m ${env.FILE}', 'cmd: s -c 512 -m ${env.FILE}'],
    ['cmd: "s -t 1"  # why', 'cmd: "s -t 1 -c 512"  # why'],
    ['cmd: |\n      s -c 10\n      # -c 20\n', 'cmd: |\n      s -c 512\n      # -c 20\n'],
    [
      'cmd: |\r\n      s\r\n      # -c 20\r\n\r\n    ttl: 1',
      'cmd: |\r\n      s\r\n      # -c 20\r\n      -c 512\r\n\r\n    ttl: 1',
    ],
  ])('sets the context and nothing else: %j', (before, after) => {
    const config = (model: string) => `# Mine\nmodels:\n  a:\n    ${model}`;
    expect(withContextSet(config(before), 'a', 512)).toBe(config(after));
  });

  test.each([
    'models:\n    a:\n        cmd: |\n            s\n\n# Last\nttl: 1\n',
    'models:\r\n  a: { cmd: s } # Last',
    'models: # None yet\nttl: 1\n',
    '{ "models": { "a": { "cmd": "s" } } }',
    'models: {}',
  ])('adds a model to %j', (before) => {
    const entries = read(withModelAdded(before, 'new: 1', 's\n-c 5\n'));
    expect(entries.filter(({ id }) => id !== 'new: 1')).toEqual(read(before));
    expect(entries.find(({ id }) => id === 'new: 1')?.cmd).toBe('s\n-c 5\n');
  });
});
