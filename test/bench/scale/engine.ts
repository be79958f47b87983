import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { shippedPath } from '#engine/paths';

export const BAKEOFF = [process.execPath, shippedPath('bin/bakeoff.js')];

export interface Engine {
  url: string;
  /** Of its main thread. */
  cpuMs: () => number;
  peakMiB: () => number;
}

/** A newly started engine, which remembers nothing. */
export async function withEngine<Result>(home: string, work: (engine: Engine) => Promise<Result>) {
  const engine = execa(BAKEOFF[0]!, [BAKEOFF[1]!, 'serve', '--port', '0'], {
    env: { BAKEOFF_HOME: home },
    reject: false,
  });
  const read = (file: string) => readFileSync(`/proc/${engine.pid}/${file}`, 'utf8');
  try {
    const [url] = (await once(createInterface({ input: engine.stdout }), 'line')) as [string];
    return await work({
      url,
      cpuMs: () => Number.parseInt(read('schedstat')) / 1e6,
      peakMiB: () => Number(/VmHWM:\s*(\d+)/.exec(read('status'))?.[1]) / 1024,
    });
  } finally {
    engine.kill();
    await engine;
  }
}
