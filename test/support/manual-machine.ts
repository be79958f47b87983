import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { onTestFinished } from 'vitest';
import { stringify } from 'yaml';
import { shippedPath } from '#engine/paths';
import { loopbackServer } from './file-server.ts';
import { scratchFolder } from './folders.ts';
import { standInHarbor, taskFiles, trialFiles, under } from './harbor.ts';
import { homeAssistantStandIn, STATES, TOKEN } from './home-assistant.ts';
import { HUB_REPOSITORY, standInHub } from './hub.ts';
import { evalLog, gardenHeader, gardenSample } from './inspect-logs.ts';
import { lightsSuite } from './lights.ts';
import { llamaServer, pathWithSwap, runningSwap, TINY, tinyCommand } from './llama-swap.ts';
import { setEnv, standInProgram } from './nvidia-smi.ts';
import { bfclData, haData, haSource } from './other-suites.ts';
import { type Answer, scriptedServer } from './scripted-server.ts';

const ENDPOINT = '127.0.0.1:8080';
const tiny = readFileSync(TINY);
const hostOf = ({ url }: { url: string }) => new URL(url).host;

export type Machine = Awaited<ReturnType<typeof bareMachine>>;

/** A home folder with models in ~/models, a working folder inside it, and an endpoint. */
async function bareMachine() {
  const home = scratchFolder({ 'models/qwen.gguf': tiny, 'models/gemma.gguf': tiny });
  const cwd = join(home, 'work');
  mkdirSync(cwd);
  const endpoint = { answer: 'Hello.' as Answer };
  const server = await scriptedServer(() => endpoint.answer, { models: ['gemma'] });
  // Should `setup` ever decide to download, it asks this and not the real hosts.
  const mirror = await loopbackServer((_, response) => response.writeHead(404).end());
  const variables = { HOME: home, BAKEOFF_HOME: join(home, 'data'), BOX_KEY: 'box-key', HF_ENDPOINT: mirror.url };
  const mirrors = { BAKEOFF_GITHUB_API: mirror.url, BAKEOFF_CONDA_CHANNEL: mirror.url };
  for (const [name, value] of Object.entries({ ...variables, ...mirrors })) setEnv(name, value);
  standInProgram('bakeoff', `exec "${process.execPath}" "${shippedPath('bin/bakeoff.js')}" "$@"`);
  standInProgram('llama-server', `exec "${llamaServer}" "$@" -t 1`);

  /** What the examples write, and what stands for it here. */
  const names = new Map([[ENDPOINT, hostOf(server)]]);
  const write = (files: Record<string, string | Uint8Array>) => {
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), content, { mode: 0o755 });
    }
  };
  /** Rejects unless the line exits with 0. */
  const sh = (line: string) => {
    const child = execa('sh', ['-c', `exec ${line}`], { cwd, stdin: 'ignore' });
    onTestFinished(() => void child.kill('SIGKILL'));
    return child;
  };
  return { cwd, endpoint, names, write, sh };
}

/** Runs a bakeoff of eight trials for each contestant. */
async function pastBakeoff({ names, write, sh }: Machine, ...entrants: string[]) {
  const contestants = entrants.map((name) => ({ name, url: `http://${names.get(ENDPOINT)}/v1` }));
  write({
    'lights.yaml': stringify(lightsSuite(4)),
    'past.yaml': stringify({ runs: 2, contestants, suites: ['./lights.yaml'] }),
  });
  await sh('bakeoff run past.yaml');
}

const renamed = (files: Record<string, string>, from: string, to: string) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [name.replaceAll(from, to), content]));

/** What each page's examples take for granted. */
const PREPARATIONS: Record<string, (machine: Machine) => unknown> = {
  'docs/running.md': ({ write }) => write({ 'my-suite.yaml': stringify(lightsSuite(4)) }),
  'docs/cli.md': (machine) => pastBakeoff(machine, 'qwen'),
  'docs/rescoring.md': (machine) => pastBakeoff(machine, 'qwen'),
  'docs/own-agent.md': () => standInProgram('my-agent', 'exit 0'),
  'docs/triage.md': (machine) => {
    // A reply that is cut off gets a suggestion, which can then be accepted.
    machine.endpoint.answer = { text: 'The desk lamp', finish: 'length' };
    return pastBakeoff(machine, 'qwen', 'muse');
  },
  'docs/results.md': async (machine) => {
    await pastBakeoff(machine, 'qwen');
    const [earlier] = JSON.parse((await machine.sh('bakeoff list --json')).stdout) as { id: string }[];
    machine.names.set('bcwpkjpt', earlier!.id);
    await pastBakeoff(machine, 'qwen', 'muse');
  },
  'docs/import-export.md': ({ names, write }) => {
    const log = (id: string) => evalLog(gardenHeader(id), [gardenSample(1, 'C'), gardenSample(2, 'I')]);
    write({ 'logs/garden.eval': log('one'), 'run.eval': log('two') });
    names.set('--scorer match', '--scorer soil');
  },
  'docs/models.md': async ({ names }) => {
    await standInHub({ 'Tiny-Q4_K_M.gguf': tiny });
    names.set('OWNER/NAME', HUB_REPOSITORY);
  },
  'docs/llama-swap.md': async ({ names, write }) => {
    const models = { muse: { cmd: tinyCommand('-c 512') } };
    write({ 'config.yaml': stringify({ models }) });
    names.set(ENDPOINT, hostOf(await runningSwap(models, 'swap-key')));
    setEnv('SWAP_KEY', 'swap-key');
    setEnv('PATH', pathWithSwap());
  },
  'docs/other-suites.md': async ({ names, write }) => {
    write(renamed({ ...haData, ...haSource }, 'clone/', '../ha-voiceagent-llm-benchmark/'));
    write(under('..', renamed(bfclData, 'simple_python', 'parallel')));
    write({ 'states.json': JSON.stringify(STATES) });
    names.set('homeassistant.local:8123', hostOf(await homeAssistantStandIn()));
    setEnv('HA_TOKEN', TOKEN);
  },
  'docs/harbor.md': ({ write }) => {
    const ended = { rewards: { reward: 1 } };
    write(renamed(taskFiles('count', ended), 'bench/', '../terminal-bench/'));
    write(under('jobs/2026-05-01__10-00-00/count__1', trialFiles('count', ended)));
    const { env } = standInHarbor();
    for (const [name, value] of Object.entries(env)) setEnv(name, value);
  },
  'docs/own-history.md': async ({ write, sh }) => {
    const git = (line: string) => sh(`git -C ~/code/shop -c user.name=test -c user.email=test@example.invalid ${line}`);
    const commit = async (message: string, files: Record<string, string>) => {
      write(under('../code/shop', files));
      for (const line of ['init', 'add -A', `commit -m '${message}'`]) await git(line);
    };
    await commit('Start', { 'price.py': 'def cents(n):\n    return int(n * 100)\n' });
    await commit('Round prices to the nearest cent', {
      'price.py': 'def cents(n):\n    return round(n * 100)\n',
      'test_price.py': `import unittest, price
class Prices(unittest.TestCase):
    def test_rounding(self):
        self.assertEqual(price.cents(0.29), 29)
`,
    });
  },
};

/** A machine on which a page's examples can run. It lasts until the test ends. */
export async function machineFor(page: string) {
  const machine = await bareMachine();
  await PREPARATIONS[page]?.(machine);
  return machine;
}
