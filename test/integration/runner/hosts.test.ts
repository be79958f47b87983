import { once } from 'node:events';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test } from 'vitest';
import { hostsOf } from '#engine/runner/hosts';
import { groupBy } from '#shared/collections';
import { lightsSuite, switchLight } from '#test/support/lights';
import { gpuRow, standInNvidiaSmi } from '#test/support/nvidia-smi';
import { planFor, scratchEngine } from '#test/support/runs';
import { llamaProps, scriptedServer } from '#test/support/scripted-server';

/** A process that listens on two ports, under the command line that `words` makes of them. */
async function listener(words: (ports: number[]) => string) {
  const script = `const servers = [1, 2].map(() => net.createServer().listen(0, '127.0.0.1'));
    process.on('message', (title) => process.send((process.title = title)));
    servers[1].on('listening', () => process.send(servers.map((each) => each.address().port)));`;
  const child = execa(process.execPath, ['-e', script], { ipc: true, reject: false });
  onTestFinished(() => void child.kill());
  const [ports] = (await once(child, 'message')) as [number[]];
  child.send(words(ports));
  await once(child, 'message');
  return ports.map((port) => ({ url: `http://127.0.0.1:${port}/v1` }));
}

/** The lanes of a model file, named 0, and these contestants, named from 1. */
async function lanesOf(others: object[]) {
  const contestants = [{ gguf: 'm.gguf' }, ...others].map((each, name) => ({ name, ...each }));
  const hosts = await hostsOf(planFor({ contestants }, undefined, { 'm.gguf': '' }).entries);
  return [...groupBy([...hosts], ([, host]) => host).values()].map((lane) => lane.map(([{ name }]) => name).join(''));
}

describe.runIf(process.platform === 'linux')('two loopback ports', () => {
  test.each<[string, boolean, (ports: number[]) => string, string[]]>([
    ['a model server take turns with a model file', false, () => 'llama-server', ['012']],
    [
      'one tunnel are one other machine',
      true,
      ([a, b]) => `ssh -L${a}:localhost:80 -L${b}:localhost:81 box`,
      ['0', '12'],
    ],
    ['a gateway are two machines', true, ([a, b]) => `ssh -L ${a}:box-a:80 -L ${b}:box-b:80 gate`, ['0', '1', '2']],
    ['an unknown program take turns beside a simulated GPU', true, () => 'proxy', ['012']],
    ['an unknown program run side by side where there is no GPU', false, () => 'proxy', ['0', '1', '2']],
  ])('of %s', async (_name, hasGpu, words, lanes) => {
    standInNvidiaSmi(hasGpu ? [gpuRow(0, '24000, 0, 24000')] : []);
    expect(await lanesOf(await listener(words))).toEqual(lanes);
  });

  test('go by `host` before any evidence', async () => {
    standInNvidiaSmi([]);
    const [a, b] = await listener(() => 'ssh box');
    expect(await lanesOf([{ ...a, host: 'localhost' }, b!])).toEqual(['01', '2']);
  });
});

const onHosts = (...urls: string[]) => urls.map((url, index) => ({ name: `c${index}`, url, host: `box-${index}` }));

test('a host that answers nothing holds up no other, at the start or when identities are read again', async () => {
  let isFrozen = false;
  const frozen = await scriptedServer(switchLight, { isFrozen: () => isFrozen });
  const sound = await scriptedServer(switchLight);
  const { store, run, start } = scratchEngine();
  const { id } = await run({ contestants: onHosts(frozen.url, sound.url) });
  isFrozen = true;
  await start({ resume: id, moreRuns: 1 });
  // The frozen host is given up only after the test's own time for a poll.
  await expect.poll(() => store.sql('SELECT passed FROM contestants ORDER BY name').pluck().all()).toEqual([2, 4]);
});

test('an identity that is found changed at its own turn stops no other host', async () => {
  const props = llamaProps();
  let isFrozen = false;
  const changed = await scriptedServer(switchLight, { props, isFrozen: () => isFrozen });
  const sound = await scriptedServer(switchLight);
  const { store, run, start } = scratchEngine();
  const { id } = await run({ contestants: onHosts(changed.url, sound.url) }, lightsSuite(20));
  [isFrozen, props.build_info] = [true, 'b2'];
  const { finished } = await start({ resume: id, moreRuns: 1 });
  isFrozen = false;
  await expect(finished).rejects.toThrow('identity of "c0" has changed');
  expect(store.sql('SELECT passed FROM contestants ORDER BY name').pluck().all()).toEqual([20, 40]);
});
